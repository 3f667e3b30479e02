import { expect, test } from 'vitest';
import { hook, skillRunning } from '../../../eval/lint/examples.ts';
import { inProject } from '../../support/documents.ts';
import { adviceOf, findingsOf, severitiesOf } from '../../support/lint.ts';
import { execHook, fixesOf, projectHook, ROOT, runs, server, SH, skillHook } from '../../support/programs.ts';

test.each([
  [
    'after a step that builds nothing',
    hook(`npm test && chmod +x "${ROOT}/a.js" && "${ROOT}/a.js"`),
    ['hooks/hooks.json:8:80 critical missing-hook-script: the hook runs "a.js", which does not exist'],
  ],
  [
    'through an interpreter',
    runs('python3', 'a.py'),
    ['hooks/hooks.json:8:33 critical missing-hook-script: the hook runs "a.py", which does not exist'],
  ],
  [
    'in exec form',
    execHook('node', `${ROOT}/a.js`),
    ['hooks/hooks.json:10:16 critical missing-hook-script: the hook runs "a.js", which does not exist'],
  ],
  [
    'after cd, in a list',
    hook(`cd "${ROOT}" && uv run a.py || true`),
    ['hooks/hooks.json:8:64 critical missing-hook-script: the hook runs "a.py", which does not exist'],
  ],
  [
    'inside sh -c',
    hook(`bash -c 'exec "$CLAUDE_PLUGIN_ROOT/a.sh"'`),
    ['hooks/hooks.json:8:33 critical missing-hook-script: the hook runs "a.sh", which does not exist'],
  ],
  [
    'handed to a wrapper',
    { ...hook(`sh "${ROOT}/run.sh" "${ROOT}/a.py"`), 'run.sh': SH },
    ['hooks/hooks.json:8:61 critical missing-hook-script: the hook runs "a.py", which does not exist'],
  ],
  [
    'in another letter case',
    { ...runs('sh', 'Scripts/a.sh'), 'scripts/a.sh': SH },
    [
      'hooks/hooks.json:8:28 critical missing-hook-script: the hook runs "Scripts/a.sh", but the file is spelt "scripts/a.sh"',
    ],
  ],
  [
    'with backslashes',
    { ...hook(`sh "${ROOT}\\scripts\\a.sh"`), 'scripts/a.sh': SH },
    [
      'hooks/hooks.json:8:28 critical missing-hook-script: the hook runs "scripts/a.sh" by a path with backslashes, which works only on Windows',
    ],
  ],
  [
    'a folder',
    { ...runs('', 'scripts'), 'scripts/a.sh': SH },
    ['hooks/hooks.json:8:25 critical missing-hook-script: the hook runs "scripts", which is a folder'],
  ],
  [
    'in front matter',
    skillHook(`sh "${ROOT}/a.sh"`),
    ['skills/ship/SKILL.md:7:23 critical missing-hook-script: the hook runs "a.sh", which does not exist'],
  ],
  [
    'in PowerShell',
    hook({ type: 'command', shell: 'powershell', command: '& "$env:CLAUDE_PLUGIN_ROOT\\a.ps1"' }),
    ['hooks/hooks.json:9:29 critical missing-hook-script: the hook runs "a.ps1", which does not exist'],
  ],
  [
    'in a project',
    projectHook('"$CLAUDE_PROJECT_DIR"/.claude/hooks/a.sh'),
    [
      '.claude/settings.json:8:25 critical missing-hook-script: the hook runs ".claude/hooks/a.sh", which does not exist',
    ],
  ],
  [
    'by a relative path in a project',
    projectHook('python3 .claude/hooks/a.py'),
    [
      '.claude/settings.json:8:33 critical missing-hook-script: the hook runs ".claude/hooks/a.py", which does not exist',
    ],
  ],
  [
    'in node_modules with no lockfile',
    runs('', 'node_modules/.bin/tool'),
    [
      'hooks/hooks.json:8:25 critical missing-hook-script: the hook runs "node_modules/.bin/tool", which does not exist',
    ],
  ],
])('finds: %s', async (_, files, expected) => {
  expect(await findingsOf(files)).toEqual(expected);
});

test.each([
  ['a path with a space', { ...runs('sh', 'my scripts/é.sh'), 'my scripts/é.sh': SH }],
  ['tested first', hook(`[ -f "${ROOT}/a.sh" ] && sh "${ROOT}/a.sh"`)],
  ['built first', hook(`cd "${ROOT}" && npm run build && node out.js`)],
  ['known only at run time', hook(`sh "${ROOT}/$(uname).sh"; "\${CLAUDE_PLUGIN_DATA}/a"`)],
  ['without the extension that Node adds', { ...runs('node', 'a'), 'a.js': '' }],
  [
    'installed by Claude Code',
    { ...runs('', 'node_modules/.bin/tool'), 'package.json': {}, 'package-lock.json': { lockfileVersion: 3 } },
  ],
  ['a compiled program', { ...runs('sh', 'a.sh'), 'a.sh': '"$(dirname "$0")/tool"', tool: '#!\0\0binary' }],
  ['PowerShell is not read as sh', hook({ type: 'command', shell: 'powershell', command: 'if ($a -eq 1) { exit 2 }' })],
  ["a project's installed tool", projectHook('"$CLAUDE_PROJECT_DIR"/node_modules/.bin/tool')],
  ['a script that is to be written', hook(`tool --out "${ROOT}/made.js"`)],
  [
    'PowerShell that looks first',
    hook({ type: 'command', shell: 'powershell', command: `if (Test-Path "${ROOT}/a.ps1") { & "${ROOT}/a.ps1" }` }),
  ],
  ["a project's data file", projectHook('cat "$CLAUDE_PROJECT_DIR/notes.txt"; jq . < "$CLAUDE_PROJECT_DIR/a.json"')],
  ["a project's script in an inline command", inProject(skillRunning('!`sh scripts/a.sh`'))],
  ['a list of paths in env', server('db', [], { env: { FILES: `${ROOT}/a.js:${ROOT}/b.js` } })],
  ["a project's file that is handed to a program", projectHook('tool "$CLAUDE_PROJECT_DIR/settings.yaml"')],
  ["a project's command for a folder above it", projectHook('sh "$CLAUDE_PROJECT_DIR/../shared/a.sh"')],
  [
    "a task of the user's project",
    { ...projectHook('npm run check'), 'package.json': { scripts: { check: 'node built.js' } } },
  ],
  [
    "a project's task, which runs in the project",
    {
      ...projectHook('npm --prefix "$CLAUDE_PROJECT_DIR" run a'),
      'package.json': { scripts: { a: 'node .claude/gone.js' } },
    },
  ],
])('allows: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test.each([
  [
    'the letter case',
    { ...runs('sh', 'Scripts/a.sh'), 'scripts/a.sh': SH },
    ['"command": "sh \\"${CLAUDE_PLUGIN_ROOT}/scripts/a.sh\\""'],
  ],
  ['no name that a variable holds', { ...hook(`D=Scripts; sh "${ROOT}/$D/a.sh"`), 'scripts/a.sh': SH }, [undefined]],
])('fixes: %s', async (_, files, expected) => {
  expect(await fixesOf(files)).toEqual(expected);
});

test('a script that ran before is no fall-back', async () => {
  const files = { ...hook(`sh "${ROOT}/b.sh"; sh "${ROOT}/a.sh" || true`, 'Stop'), 'b.sh': SH };
  expect(await severitiesOf(files)).toEqual(['critical missing-hook-script']);
});

test('a path that gets its back-slashes from a variable is offered only a file that is there', async () => {
  const advice = (files) => adviceOf({ ...hook(`own='lib\\a.js'; node "${ROOT}/$own"`), ...files });
  expect(await advice({ 'lib/a.js': '', 'test/a.js': '' })).toEqual(['did you mean "lib/a.js"?']);
  expect(await advice({})).toEqual(['add the file or correct the path']);
});

test('a path longer than any system allows is left alone', async () => {
  expect(await findingsOf(runs('sh', `${'a/'.repeat(3000)}b.sh`))).toEqual([]);
});

test("a package's script outside the plugin is not followed", async () => {
  const files = {
    '.claude-plugin/plugin.json': undefined,
    'plugins/a/.claude-plugin/plugin.json': { name: 'a' },
    'plugins/a/hooks/hooks.json': hook(`cd "${ROOT}/../tools" && npm run check`)['hooks/hooks.json'],
    'plugins/tools/package.json': { scripts: { check: 'node gone.js' } },
  };
  expect((await findingsOf(files)).filter((line) => line.includes('package.json'))).toEqual([]);
});

test.each([
  ['tools/gone', 1],
  ['gone', 0],
])(
  "a project's hook that hands %j to a shell has %i findings, since a bare name may be on the PATH",
  async (path, count) => {
    expect(await findingsOf(projectHook(`bash ${path}`))).toHaveLength(count);
  },
);

test("a project's hook may run a script of the user's home", async () => {
  expect(await findingsOf(projectHook('sh ~/bin/check.sh'))).toEqual([]);
});

test.each([
  ['tool', 'bin/tool', true],
  ['tool-aarch64-apple-darwin', 'bin/tool', true],
  ['tool-box', 'bin/tool', false],
  ['tool', 'scripts/tool', false],
])('with %s among the binaries, is %s there once installed?', async (name, path, isThere) => {
  const found = await severitiesOf({
    '.claude-plugin/plugin.json': { name: 'demo', binaries: { [name]: { sha256: 'a'.repeat(64) } } },
    ...hook(`"${ROOT}/${path}"`),
    ...skillRunning(`Run \`${ROOT}/${path}\`.`),
  });
  expect([found.length, found[0]]).toEqual(isThere ? [0, undefined] : [2, 'critical missing-hook-script']);
});
