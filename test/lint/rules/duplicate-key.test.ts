import { expect, test } from 'vitest';
import { described, SKILL } from '../../support/documents.ts';
import { findingsOf } from '../../support/lint.ts';

test('points at the later key', async () => {
  expect(await findingsOf({ 'hooks/hooks.json': '{"hooks": {\n"Stop": [],\n"Stop": []}}' })).toEqual([
    'hooks/hooks.json:3:1 warning duplicate-key: "Stop" is given again, so its earlier value is lost',
  ]);
});

test('one key in two objects is no duplicate', async () => {
  expect(await findingsOf({ '.mcp.json': { a: { command: 'a' }, b: { command: 'b' } } })).toEqual([]);
});

test("the plugin's own data may repeat a key, as notes do", async () => {
  expect(await findingsOf({ 'data.json': '{ "//": "a", "//": "b" }' })).toEqual([]);
});

test('in front matter', async () => {
  const files = { [SKILL]: described('description: Tags a release.') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:3:1 warning duplicate-key: "description" is given again, so its earlier value is lost',
  ]);
});

test('a nested key', async () => {
  const files = { [SKILL]: described('metadata:\n  a: x\n  a: y') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:5:3 warning duplicate-key: "a" is given again, so its earlier value is lost',
  ]);
});

test('clean: one key at two levels', async () => {
  const files = { [SKILL]: described('metadata:\n  description: x') };
  expect(await findingsOf(files)).toEqual([]);
});
