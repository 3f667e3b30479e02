import { describe, expect, onTestFinished, test } from 'vitest';
import { hook, skill } from '../../eval/lint/examples.ts';
import { loadProject } from '../../eval/loader/load-project.ts';
import { Parsers } from '../../eval/loader/programs/parsers.ts';
import { openWorkspace } from '../../eval/loader/workspace.ts';
import { diskFiles } from '../../eval/source/file-system.ts';
import { builtCli, cleanEnv, start } from '../support/cli.ts';
import { folder, writeFiles } from '../support/folder.ts';
import { commitAll, git } from '../support/git.ts';
import { lintFolder, lintOpened, PAGE, pluginFolder } from '../support/lint.ts';

const filesOf = ({ findings }) => findings.map(({ file }) => file);
const BROKEN = { 'skills/ship/env/lib/deep/a.json': '{', 'skills/ship/own/a.json': '{' };

describe('walking', () => {
  test.each([
    ['the config ignores', { 'config.json': { ignore: ['skills/ship/env'] } }],
    ['git ignores', { '.gitignore': 'env/\n' }],
    ['is a virtual environment', { 'skills/ship/env/pyvenv.cfg': '' }],
    ['is a conda environment', { 'skills/ship/env/conda-meta/history': '' }],
  ])('leaves out a folder that %s', async (_, files) => {
    const root = pluginFolder({ ...skill(), ...BROKEN, ...files });
    git(root, 'init');
    const disk = diskFiles(root);
    const listed = [];
    const list = (path) => (listed.push(path), disk.list(path));
    const report = await lintOpened(openWorkspace(root, undefined, { ...disk, list }));
    expect(filesOf(report)).toEqual(['skills/ship/own/a.json']);
    expect(listed).not.toContain('skills/ship/env/lib');
  });

  test('enters a folder that git ignores but tracks', async () => {
    const root = writeFiles(commitAll(pluginFolder({ ...skill(), ...BROKEN })), { '.gitignore': 'env/\n' });
    expect(filesOf(await lintFolder(root))).toEqual(Object.keys(BROKEN));
  });

  test('what git ignores is still found when a hook names it, or the host loads it', async () => {
    const root = folder({
      ...hook({ type: 'command', command: 'sh "${CLAUDE_PLUGIN_ROOT}/made/sub/x.sh"' }),
      '.gitignore': 'made/\nlocal/\n',
      'made/sub/x.sh': 'echo ok\n',
      'commands/ship.md': PAGE,
      'commands/local/mine.md': PAGE,
    });
    const { plugins, isGitIgnored } = await loadProject(openWorkspace(commitAll(root)), cleanEnv());
    expect(plugins[0].programs.scripts.map(({ path }) => path)).toEqual(['made/sub/x.sh']);
    expect(plugins[0].documents.map(({ name }) => name)).toEqual(['local:mine', 'ship']);
    expect(['made/sub/x.sh', 'hooks/hooks.json'].map(isGitIgnored)).toEqual([true, false]);
  });

  test('a Python module in an ignored folder can still be imported', async () => {
    const root = pluginFolder({
      ...hook({ type: 'command', command: 'python3 "${CLAUDE_PLUGIN_ROOT}/hooks/x.py"' }),
      'config.json': { ignore: ['third'] },
      'hooks/x.py': 'import os, sys\nsys.path.insert(0, os.environ["CLAUDE_PLUGIN_ROOT"] + "/third")\nimport kit\n',
      'third/kit/__init__.py': '',
    });
    expect(filesOf(await lintFolder(root))).toEqual([]);
  });

  test('reaching the limit on files is reported, also from outside the scope', async () => {
    const disk = diskFiles(pluginFolder({ ...skill(), 'skills/a/SKILL.md': PAGE, 'skills/a/many/x': '' }));
    const many = new Map(Array.from({ length: 210_000 }, (_, index) => [`${index}`, 'file']));
    const files = { ...disk, list: (path) => (path === 'skills/a/many' ? many : disk.list(path)) };
    const workspace = openWorkspace(disk.root, undefined, files);
    expect(await lintOpened(workspace, { skill: 'ship' })).toMatchObject({
      verdict: 'incomplete',
      skipped: [{ file: '.', reason: expect.stringContaining('more than 200,000 files') }],
    });
  });
});

describe('parsers that outlive a run', () => {
  const open = (root, env = cleanEnv()) => {
    const parsers = new Parsers(env, root);
    onTestFinished(() => parsers.close());
    return parsers;
  };

  test('parse only what changed, and give the report of a fresh run', async () => {
    const scripts = { 'skills/ship/scripts/a.py': 'pass\n', 'skills/ship/scripts/b.ts': 'let a: number;\n' };
    const root = pluginFolder({ ...skill(), ...scripts, 'skills/tag/SKILL.md': PAGE });
    const parsers = open(root);
    const load = async () => (await loadProject(openWorkspace(root), cleanEnv(), parsers)).plugins[0];
    const first = await load();
    writeFiles(root, { 'skills/tag/SKILL.md': `\n${PAGE}`, 'skills/ship/scripts/a.py': 'pas(\n' });
    const second = await load();
    expect(second.documents.map((each, i) => each.frontMatter === first.documents[i].frontMatter)).toEqual([
      true,
      false,
    ]);
    expect(second.programs.scripts[1].javascript).toBe(first.programs.scripts[1].javascript);
    const report = await lintFolder(root, { parsers });
    expect(filesOf(report)).toContain('skills/ship/scripts/a.py');
    expect(report).toEqual(await lintFolder(root));
  });

  test('forget what a whole run did not ask for', async () => {
    const parsers = open(folder());
    const runs = [];
    for (const keys of [['a', 'b'], ['a'], ['a', 'b']]) {
      await parsers.startRun();
      const run = runs.length;
      runs.push(keys.map((key) => parsers.keep(key, 'text', () => run)));
    }
    expect(runs).toEqual([[0, 0], [0], [0, 2]]);
  });

  test('try again a file that Python did not check', async () => {
    const root = pluginFolder({ ...skill(), 'skills/ship/scripts/a.py': 'pass\n' });
    const env = cleanEnv({ PATH: '' });
    const parsers = open(root, env);
    expect((await lintFolder(root, { parsers })).verdict).toBe('incomplete');
    env.PATH = process.env.PATH;
    expect((await lintFolder(root, { parsers })).verdict).toBe('pass');
  });
});

describe('in a 256 MB heap', () => {
  const lint = async (files) =>
    (
      await start(process.execPath, ['--max-old-space-size=256', builtCli, '--format=json'], {
        cwd: pluginFolder(files),
      })
    ).report.tier1;
  const list = (item, bytes) => `[${`${item},`.repeat(bytes / (Buffer.byteLength(item) + 1))}${item}]`;

  test('ten bundled JSON files of 7 MB pass', { timeout: 120_000 }, async () => {
    const text = list('{"id":1,"tags":["→"],"at":{}}', 7_000_000);
    const files = Object.fromEntries(Array.from({ length: 10 }, (_, index) => [`data/${index}.json`, text]));
    expect(await lint({ ...skill(), ...files })).toMatchObject({ verdict: 'pass', checked: { jsonFiles: 11 } });
  });

  test('2 MiB of invalid hooks fail', { timeout: 120_000 }, async () => {
    const { counts } = await lint({ 'hooks/hooks.json': `{"hooks":{"Stop":[{"hooks":${list('{}', 2_097_000)}}]}}` });
    expect(counts.critical).toBe(1001);
  });
});
