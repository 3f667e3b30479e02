import { expect, test } from 'vitest';
import { described, SKILL } from '../../support/documents.ts';
import { findingsOf, lintPlugin, severitiesOf } from '../../support/lint.ts';
import { runs } from '../../support/programs.ts';

test.each([
  ['.claude-plugin/plugin.json', '{\n  "name": "demo",\n}', '2:17 critical', 'JSON does not allow a trailing comma'],
  ['hooks/hooks.json', '{\n  // none\n  "hooks": {}\n}', '2:3 critical', 'JSON does not allow comments'],
  ['.lsp.json', '{', '1:2 critical', 'expected "}"'],
  ['.claude-plugin/marketplace.json', '', '1:1 critical', 'the file is empty'],
  ['package.json', '{"a" 1}', '1:6 critical', 'expected ":"'],
  ['references/package.json', '[1 2]', '1:4 info', 'expected ","'],
  ['data/rates.json', '[1 2]', '1:4 warning', 'expected ","'],
])('%s', async (path, text, place, message) => {
  expect(await findingsOf({ [path]: text })).toEqual([`${path}:${place} invalid-json: invalid JSON: ${message}`]);
});

test('files that may hold comments, or be broken on purpose, are left alone', async () => {
  const names = ['tsconfig.json', '.vscode/settings.json', 'tests/bad.json', 'templates/a.json', 'a.template.json'];
  expect(await findingsOf(Object.fromEntries(names.map((name) => [name, '{ // note\n}'])))).toEqual([]);
});

test('nesting past the limit is not called a slip of syntax', async () => {
  const { findings } = await lintPlugin({ '.mcp.json': '['.repeat(200) + ']'.repeat(200) });
  expect(findings).toMatchObject([{ rule: 'invalid-json', help: 'flatten it' }]);
});

test.each([
  ["require('./rates.json');", 'critical'],
  ["try { require('./rates.json'); } catch {}", 'warning'],
])('data that a hook loads with %s', async (script, severity) => {
  expect(await findingsOf({ ...runs('node', 'lib/a.js'), 'lib/a.js': script, 'lib/rates.json': '[1 2]' })).toEqual([
    `lib/rates.json:1:4 ${severity} invalid-json: invalid JSON: expected ","`,
  ]);
});

test.each([
  ['references', 'info'],
  ['data', 'warning'],
])("a comment in a skill's %s is %s", async (folder, severity) => {
  const files = { [SKILL]: described(''), [`skills/ship/${folder}/rates.json`]: '// Rates\n{}\n' };
  expect(await severitiesOf(files)).toEqual([`${severity} invalid-json`]);
});

test.each([
  ['src/test_invalid.json', []],
  ['src/malformed.json', []],
  ['src/invalid-names.json', ['warning invalid-json']],
  ['src/unbroken.json', ['warning invalid-json']],
])('%s, which does not parse, has the findings %j', async (path, findings) => {
  expect(await severitiesOf({ [SKILL]: described(''), [path]: '{' })).toEqual(findings);
});
