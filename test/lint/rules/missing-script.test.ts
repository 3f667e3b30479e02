import { expect, test } from 'vitest';
import { hookScript } from '../../../eval/lint/rules/programs/examples.ts';
import { hook, skillBody, skillRunning } from '../../../eval/lint/examples.ts';
import { inProject } from '../../support/documents.ts';
import { findingsOf, severitiesOf } from '../../support/lint.ts';
import { ROOT, runs, server, SH } from '../../support/programs.ts';

test.each([
  [
    'an inline command',
    skillRunning('!`bash "${CLAUDE_SKILL_DIR}/a.sh"`'),
    [
      'skills/ship/SKILL.md:5:8 critical missing-script: the inline command runs "skills/ship/a.sh", which does not exist',
    ],
  ],
  [
    'a fence tagged !',
    skillRunning(`\`\`\`!\necho a\nnode "${ROOT}/a.js"\n\`\`\``),
    ['skills/ship/SKILL.md:7:6 critical missing-script: the inline command runs "a.js", which does not exist'],
  ],
  [
    'an MCP server',
    server('node', [`${ROOT}/dist/a.js`]),
    ['.mcp.json:6:10 critical missing-script: the server runs "dist/a.js", which does not exist'],
  ],
  [
    'an LSP server',
    { '.lsp.json': { go: { command: `${ROOT}/bin/lsp`, extensionToLanguage: { '.go': 'go' } } } },
    ['.lsp.json:3:17 critical missing-script: the server runs "bin/lsp", which does not exist'],
  ],
  [
    'a monitor',
    { 'monitors/monitors.json': [{ name: 'a', description: 'Watches.', command: `"${ROOT}/a.sh"` }] },
    ['monitors/monitors.json:5:17 critical missing-script: the monitor runs "a.sh", which does not exist'],
  ],
  [
    'a status line',
    { 'settings.json': { subagentStatusLine: { type: 'command', command: `sh "${ROOT}/a.sh"` } } },
    ['settings.json:4:20 critical missing-script: the command runs "a.sh", which does not exist'],
  ],
  [
    'a package script',
    { ...server('bun', ['run', '--cwd', ROOT, 'start']), 'package.json': { scripts: { start: 'bun a.ts' } } },
    ['package.json:3:19 critical missing-script: the server runs "a.ts", which does not exist'],
  ],
  [
    'a script that another runs',
    { ...runs('sh', 'a.sh'), 'a.sh': 'D=$(cd "$(dirname "$0")" && pwd)\nexec node "$D/b.js"\n' },
    ['a.sh:2:11 critical missing-script: the script runs "b.js", which does not exist'],
  ],
])('finds: %s', async (_, files, expected) => {
  expect(await findingsOf(files)).toEqual(expected);
});

test.each([
  ['a published package', server('npx', ['-y', '@scope/server', './data'])],
  ['a path in a container', server('docker', ['run', 'image', 'node', '/home/node/a.js'])],
  ['built by a hook', { ...server('node', [`${ROOT}/dist/a.js`]), ...hook(`make -C "${ROOT}"`, 'SessionStart') }],
  [
    'a package script that runs itself',
    { ...server('npm', ['--prefix', ROOT, 'start']), 'package.json': { scripts: { start: 'npm start' } } },
  ],
  ['a script that runs itself from ever deeper', { ...runs('sh', 'a.sh'), 'a.sh': 'cd sub && sh "$0"' }],
  ['text that Claude Code does not run', skillBody('A!`sh "${CLAUDE_SKILL_DIR}/$0"` and `wow !` and `x`')],
  ['an argument in a script', { ...runs('sh', 'a.sh'), 'a.sh': 'tool "$(dirname "$0")/settings.yaml"' }],
  [
    'a path from $0 in a script that is reached through a link',
    { ...runs('sh', 'a.sh'), 'a.sh': '-> lib/a.sh', 'lib/a.sh': 'sh "$(dirname "$0")/b.sh"', 'b.sh': SH },
  ],
])('allows: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test('a message that ends in the name of a script runs nothing', async () => {
  const script = (word) => `#!/bin/sh\ncd "$(dirname "$0")"\nreport ${word}\n`;
  expect(await findingsOf(hookScript('sh', 'check.sh', script('"Checked lint.py"')))).toEqual([]);
  expect(await findingsOf(hookScript('sh', 'check.sh', script('lint.py')))).toHaveLength(1);
});

test("a project's inline command misses a script that it names from the project's folder", async () => {
  expect(await severitiesOf(inProject(skillRunning('!`sh "${CLAUDE_PROJECT_DIR}/a.sh"`')))).toEqual([
    'critical missing-script',
  ]);
});
