import { spawnSync } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { basename, delimiter, dirname, join } from 'node:path';
import { projectRoot, start } from './cli.ts';
import { writeFiles } from './folder.ts';

const FOLDER = join(projectRoot, 'test/other-hosts');
const PORT = 8123;
const MODEL_URL = `http://127.0.0.1:${PORT}`;

/** Only loopback exists in the namespace, and only the home folder can be written. */
const SANDBOX = ['--unshare-all', '--die-with-parent', '--ro-bind', '/', '/', '--dev', '/dev', '--proc', '/proc'];

export const canSandbox = () => spawnSync('bwrap', [...SANDBOX, 'true']).status === 0;

/** Runs the commands in turn, with no network. Gives the last `output`, and the `requests` that the scripted model got. */
async function drive(home, commands, skill) {
  const bin = join(FOLDER, 'node_modules/.bin');
  if (!existsSync(bin)) throw new Error('The other hosts are not installed: run `npm run test:e2e`');
  writeFiles(home, { 'work/.keep': '', 'tmp/.keep': '', '.codex/.keep': '' });
  const env = {
    HOME: home,
    TMPDIR: join(home, 'tmp'),
    PATH: [bin, dirname(process.execPath), process.env.PATH].join(delimiter),
    NO_COLOR: '1',
    GEMINI_CLI_NO_RELAUNCH: 'true',
    GEMINI_API_KEY: 'made-up-key',
    GOOGLE_GEMINI_BASE_URL: MODEL_URL,
    COPILOT_OFFLINE: 'true',
    COPILOT_PROVIDER_BASE_URL: `${MODEL_URL}/v1`,
    COPILOT_MODEL: 'made-up',
  };
  const driver = [process.execPath, join(FOLDER, 'drive.js'), JSON.stringify({ port: PORT, skill, commands })];
  const run = await start('bwrap', [...SANDBOX, '--bind', home, home, ...driver], { cwd: join(home, 'work'), env });
  if (run.code !== 0) throw new Error(run.stderr);
  return run.report;
}

const foldersIn = (text, pattern) => [...text.matchAll(pattern)].map(([, name]) => name);

/**
 * For each host, `install` gives the commands that install some plugins of a marketplace named `tools`, and the
 * arguments that load them. `listed` reads the names of the skills' folders from the output of `list`.
 */
const PROGRAMS = {
  codex: {
    install: (_home, root, names) => ({
      commands: [['plugin', 'marketplace', 'add', root], ...names.map((name) => ['plugin', 'add', `${name}@tools`])],
    }),
    list: ['debug', 'prompt-input'],
    listed: (text) => foldersIn(text, /\(file: (?!r0\/)[^()]*?([^/]+)\/SKILL\.md\)/g),
    use: (plugin, skill) => [
      'exec',
      '--skip-git-repo-check',
      `--config=model_providers.local={name="local",base_url="${MODEL_URL}/v1"}`,
      '--config=model_provider=local',
      `$${plugin}:${skill} now`,
    ],
  },
  gemini: {
    install(home, root, names) {
      for (const name of names) {
        const options = { recursive: true, verbatimSymlinks: true };
        cpSync(join(root, 'plugins', name), join(home, '.gemini/extensions', name), options);
      }
      const security = { auth: { selectedType: 'gemini-api-key' }, folderTrust: { enabled: false } };
      writeFiles(home, { '.gemini/settings.json': { security, privacy: { usageStatisticsEnabled: false } } });
      return {};
    },
    list: ['skills', 'list'],
    listed: (text) => foldersIn(text, /^ {2}Location: .*\/([^/]+)\/SKILL\.md$/gm),
    use: () => ['--model=gemini-2.5-flash', '--allowed-tools=activate_skill', '--prompt=now'],
  },
  copilot: {
    install: (_home, root, names) => ({ args: names.map((name) => `--plugin-dir=${join(root, 'plugins', name)}`) }),
    list: ['skill', 'list', '--json'],
    listed: (text) => JSON.parse(text).flatMap(({ source, path }) => (source === 'plugin' ? basename(path) : [])),
    use: (_plugin, skill) => ['--allow-tool=skill', `--prompt=/${skill} now`],
  },
};

function runWith(id, home, root, names, last, skill) {
  const { commands = [], args = [] } = PROGRAMS[id].install(home, root, names);
  return drive(
    home,
    [...commands, [...args, ...last]].map((each) => [id, ...each]),
    skill,
  );
}

/** The folders of the skills that the real program lists, once it is given these plugins of `root/plugins`. */
export async function listSkills(id, home, root, names) {
  const { output } = await runWith(id, home, root, names, PROGRAMS[id].list);
  return PROGRAMS[id].listed(output).sort();
}

/** All that the real program sends to the model in a session that uses the skill. */
export async function useSkill(id, home, root, plugin, skill) {
  const { requests } = await runWith(id, home, root, [plugin], PROGRAMS[id].use(plugin, skill), skill);
  return requests.join('\n');
}
