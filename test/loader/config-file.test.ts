import { join } from 'node:path';
import { expect, test } from 'vitest';

import { isOurConfig } from '../../eval/loader/config-file.ts';
import { openWorkspace } from '../../eval/loader/workspace.ts';
import { sourceOf } from '../../eval/source/source-file.ts';
import { folder } from '../support/folder.ts';

test.each([
  ['{ "rules": { "long-skill": "off", } }', true],
  ['{ "port": 1, }', false],
  ['{ "release_gate": ["probe"], }', true],
  ['{ “plugin_probe”: { “wait_seconds”: 5 } }', true],
  ['// Ours\n{ "portability": { "platforms": ["windows"] } }', true],
  ['{ "cases": { "min_pass_rate": 1 }', true],
  ['{ "limits": { "requests": 5 }, }', false],
  ['{ "$comment": "a", "ignore": [] }', true],
  ['{ "rules": { "semi": "off" }, "port": 1 }', false],
  ['{ "rules": { "no-console": "error" }, "port": 1 }', false],
  ['{ "overrides": [{ "rules": { "long-skill": "off" } }], "port": 1 }', true],
  ['{ "rules": {} }', true],
  ['{ "rules": ["Be brief."] }', false],
  ['{}', false],
])('%s is ours: %s', (text, expected) => {
  expect(isOurConfig(sourceOf('config.json', text))).toBe(expected);
});

test.each([
  [{ tiers: { tier_2_smoke: { tokens_soft: 9, tokens_hard: 5 } } }, 'tokens_soft (9) is above tokens_hard (5)'],
  [{ ignoer: [] }, 'unknown key "ignoer"; did you mean "ignore"?'],
])('refuses %j', (config, message) => {
  expect(() => openWorkspace(folder({ 'config.json': config }))).toThrow(message);
});

test("a config.json that cannot be read is another program's", () => {
  expect(openWorkspace(folder({ 'config.json': Buffer.from([0, 1, 0, 0]) })).config).toEqual({});
});

test('a section for another tier is no slip', () => {
  const config = { tiers: { tier_1_smoke: {} } };
  expect(openWorkspace(folder({ 'config.json': config })).config).toEqual(config);
});

test.each([
  ['gone', 'does not exist'],
  ['a.md', 'is not a folder'],
])('the root %s %s', (name, message) => {
  expect(() => openWorkspace(join(folder({ 'a.md': '' }), name))).toThrow(message);
});
