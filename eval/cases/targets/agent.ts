import { existsSync, realpathSync, statSync } from 'node:fs';
import { mkdir, symlink } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { UsageError } from '../../core/errors.ts';
import { MANIFEST_FILE } from '../../core/host/files.ts';
import { parseObject } from '../../core/objects.ts';
import { openSearch } from '../../loader/open-search.ts';
import { PRINT_FLAGS, readSignIn, runSignedIn } from '../../process/claude-code.ts';
import { FileTree } from '../../source/file-tree.ts';
import { CaseError, type CaseInput } from '../case.ts';
import { findPlugins, findUsualPlugins, skillsOf, type OwnSkill } from '../own-skills.ts';
import { hideKeys, TARGET_KEY } from '../secrets.ts';
import { readAgentEvents, readProgress, usageOfMessages } from './agent-events.ts';
import type { OpenTarget, TargetContext } from './target.ts';

/** Checked against Claude Code 2.1.358. The user's own settings would make a case pass on one machine alone. */
const FLAGS = [...PRINT_FLAGS, '--setting-sources', 'project,local'];

/** Claude Code waits only briefly by default, and then goes on without a server that is about to fail. */
const SERVER_WAIT = { CLAUDE_CODE_MCP_STARTUP_WAIT_MS: '30000' };

/** What a session loads: folders for `--plugin-dir`, and the skills in them. */
interface Loaded {
  readonly folders: readonly string[];
  readonly skills: readonly OwnSkill[];
}

/** Claude Code in print mode, with the plugins loaded, in the case's folder. */
export const agentTarget: OpenTarget = (context) => {
  const { env, settings, hide, warn } = context;
  let common = context.pluginFolders && Promise.resolve(loadedFrom(context.pluginFolders));
  const signIn = readSignIn(env);
  const hideSignIn = hideKeys(signIn.env);
  return {
    offers: ['folder', 'exit', 'tools'],
    limits: { maxOutputTokens: 32_000, maxTurns: 25, timeoutSeconds: 300 },
    async run({ input, folder = '', limits: { maxTurns }, maxCost, signal, onUsage }) {
      if (Array.isArray(input.turns) && input.turns.length > 0)
        throw new CaseError('the agent target cannot replay earlier turns');
      const loaded = await (common ??= loadedUnderRoot(context));
      const { folders, skills } = context.pluginFolders ? loaded : await withTested(loaded, input, folder);
      if (folders.length === 0)
        warn('the root holds no plugin, so the agent ran with none; give --plugin-dir to load one');
      const args = [
        ...FLAGS,
        ...folders.flatMap((plugin) => ['--plugin-dir', plugin]),
        `--max-turns=${maxTurns}`,
        ...(maxCost === undefined ? [] : [`--max-budget-usd=${maxCost}`]),
        ...(settings.targetModel === undefined ? [] : [`--model=${settings.targetModel}`]),
        // A bare "Write" rule would allow a write anywhere. This mode allows edits in the folder alone.
        `--permission-mode=${input.allowedTools ? 'dontAsk' : 'acceptEdits'}`,
        ...(input.allowedTools ?? ['Skill', ...folders.map(readRuleFor), ...(settings.allowedTools ?? [])]).map(
          (rule) => `--allowedTools=${rule}`,
        ),
      ];
      const events: Record<string, unknown>[] = [];
      const isEnough = (line: string) => {
        events.push(parseObject(line));
        if (line.includes('"usage"')) onUsage(usageOfMessages(events));
        // At `init` only a problem settles a case: a typed skill has yet to be expanded.
        if (line.includes('"init"')) return readProgress(events, input, skills).error !== undefined;
        return line.includes('"Skill"') && readProgress(events, input, skills).isSettled;
      };
      const options = { cwd: folder, env: { ...SERVER_WAIT, ...env, [TARGET_KEY]: undefined }, signal, isEnough };
      const run = await runSignedIn(args, { ...options, input: input.prompt }, signIn);
      return readAgentEvents(
        { ...run, stdout: hideSignIn(run.stdout), stderr: hideSignIn(run.stderr) },
        input,
        skills,
        hide,
      );
    },
  };
};

/** A skill must be able to read its own files. Two slashes start an absolute path, and `C:\` is written `/c/`. */
const readRuleFor = (folder: string): string =>
  `Read(/${folder.replace(/^(\w):/, (_, drive: string) => `/${drive.toLowerCase()}`).replaceAll('\\', '/')}/**)`;

function loadedFrom(pluginFolders: readonly string[]): Loaded {
  const missing = pluginFolders.find((folder) => !existsSync(folder));
  if (missing !== undefined) throw new UsageError(`the plugin folder ${missing} does not exist`);
  const folders = pluginFolders.map((folder) => realpathSync.native(folder));
  return { folders, skills: folders.filter((folder) => statSync(folder).isDirectory()).flatMap(skillsIn) };
}

/** The plugins under the root. With none in the usual places, its loose skills too. */
async function loadedUnderRoot({ workspace, env }: TargetContext): Promise<Loaded> {
  const { tree } = await openSearch(workspace, env);
  const found = findPlugins(tree);
  const plugins = found.filter(({ kind }) => kind === 'plugin');
  const skills = skillsOf(findUsualPlugins(tree).some(({ kind }) => kind === 'plugin') ? plugins : found);
  const folders = [
    ...plugins.map(({ base, folder }) => join(base, folder)),
    ...skills.flatMap(({ plugin }) => plugin ?? []),
  ];
  return { folders: [...new Set(folders)], skills };
}

const skillsIn = (plugin: string): OwnSkill[] =>
  skillsOf(findUsualPlugins(new FileTree(plugin))).map((skill) => ({ ...skill, plugin }));

/**
 * A skill that is in none of the plugins is loaded from its own folder. As a plugin, a folder that has `skills/` would
 * load those and not its own SKILL.md, so such a skill is linked into the case's folder as a project's skill.
 */
async function withTested(loaded: Loaded, { skill }: CaseInput, caseFolder: string): Promise<Loaded> {
  const folder = skill?.folder;
  const known = loaded.skills.find((each) => each.folder === folder);
  if (folder === undefined || (known && (known.plugin !== folder || existsSync(join(folder, MANIFEST_FILE)))))
    return loaded;
  const folders = [...new Set([...loaded.folders, folder])];
  const others = loaded.skills.filter((each) => each !== known);
  if (!existsSync(join(folder, 'skills'))) return { folders, skills: [...others, ...skillsIn(folder)] };
  const [own] = skillsIn(folder).filter((each) => each.folder === folder);
  await mkdir(join(caseFolder, '.claude/skills'), { recursive: true });
  await symlink(folder, join(caseFolder, '.claude/skills', basename(folder)), 'junction');
  const linked = { names: [basename(folder)], unlisted: false, manual: false, ...own, folder, plugin: undefined };
  return { folders, skills: [...others, linked] };
}
