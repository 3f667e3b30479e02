import { expect, test } from 'vitest';
import { findingsOf } from '../../support/lint.ts';

test('points at the later key', async () => {
  expect(await findingsOf({ 'hooks/hooks.json': '{"hooks": {\n"Stop": [],\n"Stop": []}}' })).toEqual([
    'hooks/hooks.json:3:1 warning duplicate-json-key: "Stop" is given again, so its earlier value is lost',
  ]);
});

test('one key in two objects is no duplicate', async () => {
  expect(await findingsOf({ '.mcp.json': { a: { command: 'a' }, b: { command: 'b' } } })).toEqual([]);
});

test("the plugin's own data may repeat a key, as notes do", async () => {
  expect(await findingsOf({ 'data.json': '{ "//": "a", "//": "b" }' })).toEqual([]);
});
