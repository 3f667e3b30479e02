import { expect, test } from 'vitest';
import { hook, skill, skillBody, skillRunning } from '../../eval/lint/examples.ts';
import { cleanEnv, cli } from '../support/cli.ts';
import { folder } from '../support/folder.ts';
import { lintPlugin, PAGE, pluginFolder } from '../support/lint.ts';
import { lintWorkspace } from '../../eval/lint/lint-workspace.ts';
import { openWorkspace } from '../../eval/loader/workspace.ts';

const WARNED = skillBody('[a](a.md)');
const BROKEN = hook('"${CLAUDE_PLUGIN_ROOT}/gone.sh"');
const PYTHON = { ...skill(), 'skills/ship/scripts/a.py': 'print(1)\n' };

test.each([
  ['clean', skill(), [], {}, 0],
  ['a warning', WARNED, [], {}, 2],
  ['a warning, failing on critical', WARNED, ['--fail-on', 'critical'], {}, 0],
  ['a warning turned to info', { ...WARNED, 'config.json': { rules: { 'broken-link': 'info' } } }, [], {}, 0],
  ['a critical and a warning', { ...WARNED, ...BROKEN }, [], {}, 1],
  ['a skipped check, failing on critical', PYTHON, ['--fail-on', 'critical'], { PATH: '' }, 2],
  ['a skipped check and a critical', { ...PYTHON, ...BROKEN }, [], { PATH: '' }, 1],
])('exit code: %s', async (_, files, args, env, code) => {
  expect((await cli(args, { cwd: pluginFolder(files), env })).code).toBe(code);
});

test('an empty folder is no pass', async () => {
  expect(await cli([], { cwd: folder() })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('found no plugin'),
  });
});

const many = {
  ...BROKEN,
  ...skillRunning('!`bash "${CLAUDE_PLUGIN_ROOT}/lib/a.sh"`'),
  'lib/a.sh': 'if\n',
  'skills/rules/SKILL.md': `${PAGE}[a](a.md)\n`,
  'skills/lost/skill.md': PAGE,
};

test.each([
  [['ship'], ['lib/a.sh'], 1],
  [['demo:rules'], ['skills/rules/SKILL.md'], 1],
  [['--skill', 'rules'], ['skills/rules/SKILL.md'], 1],
  [['lost'], ['skills/lost/skill.md'], 0],
])('%s reports on that skill and what it runs', async (args, files, skills) => {
  const { tier1 } = (await cli([...args, '--format', 'json'], { cwd: pluginFolder(many) })).report;
  expect([[...new Set(tier1.findings.map(({ file }) => file))], tier1.checked.skills, tier1.checked.hooks]).toEqual([
    files,
    skills,
    0,
  ]);
});

test('an unknown skill exits 2 with near names', async () => {
  expect(await cli(['shpi'], { cwd: pluginFolder(many) })).toMatchObject({
    code: 2,
    stderr: 'error: no skill is named "shpi"; did you mean "ship"?\n',
  });
});

test("a run on one command leaves out its neighbours, and an agent's name is no skill's", async () => {
  const files = { 'commands/a.md': '[a](gone.md)\n', 'commands/b.md': '[b](gone.md)\n', 'agents/c.md': PAGE };
  expect((await lintPlugin(files, { skill: 'a' })).findings.map(({ file }) => file)).toEqual(['commands/a.md']);
  await expect(lintPlugin(files, { skill: 'c' })).rejects.toThrow('no skill is named "c"');
});

test('a rule of a stage needs its flag', async () => {
  await expect(lintPlugin(skill(), { rules: ['crashing-hook'] })).rejects.toThrow('needs --probe');
});

test('a bug in a stage is not taken for bad usage', async () => {
  const stage = { name: 'probe', run: () => Promise.reject(new TypeError('ours')) };
  const workspace = openWorkspace(pluginFolder(skill()));
  await expect(lintWorkspace(workspace, { env: cleanEnv() }, [stage])).rejects.toThrow(new TypeError('ours'));
});

test('a named file that is read but counts as nothing is no error', async () => {
  const { findings, notes } = await lintPlugin({ ...skill(), 'README.md': '# Demo\n' }, { paths: ['README.md'] });
  expect([findings, notes]).toEqual([[], []]);
});
