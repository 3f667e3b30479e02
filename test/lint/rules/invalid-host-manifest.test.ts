import { expect, test } from 'vitest';
import { findingsOf } from '../../support/lint.ts';

const SKILL = { 'skills/ship/SKILL.md': '---\nname: ship\ndescription: Tags a release.\n---\nTag it.\n' };
const lint = (files) => findingsOf({ ...SKILL, ...files });
const listing = (name, path) => ({
  '.agents/plugins/marketplace.json': { name: 'tools', plugins: [{ name, source: { source: 'local', path } }] },
});

test('a field that the host is seen to refuse is CRITICAL, and one that only its docs refuse is not', async () => {
  expect(
    await lint({
      'gemini-extension.json': { name: 'demo' },
      '.codex-plugin/plugin.json': { name: 'demo', version: 1 },
      '.cursor-plugin/plugin.json': { version: '1.0.0' },
    }),
  ).toEqual([
    '.codex-plugin/plugin.json:3:14 critical invalid-host-manifest: Codex refuses this file: "version" is a number, not text',
    '.cursor-plugin/plugin.json:1:1 warning invalid-host-manifest: this file breaks Cursor\'s format: it has no "name"',
    'gemini-extension.json:1:1 critical invalid-host-manifest: Gemini CLI refuses this file: it has no "version"',
  ]);
});

test('broken JSON is reported once, as any JSON is', async () => {
  const broken = '{ "name": "demo", }';
  expect(await lint({ 'gemini-extension.json': broken, '.cursor-plugin/plugin.json': broken })).toEqual([
    '.cursor-plugin/plugin.json:1:17 warning invalid-json: invalid JSON: JSON does not allow a trailing comma',
    'gemini-extension.json:1:17 critical invalid-json: invalid JSON: JSON does not allow a trailing comma',
  ]);
});

test('a byte-order mark, and a manifest that is no object', async () => {
  expect(await lint({ '.codex-plugin/plugin.json': '\uFEFF{ "name": "demo" }' })).toEqual([
    '.codex-plugin/plugin.json:1:1 critical invalid-host-manifest: Codex refuses this file: it starts with a byte-order mark',
  ]);
  expect(await lint({ '.cursor-plugin/plugin.json': 'null' })).toEqual([expect.stringContaining('it has no "name"')]);
});

test("an entry for Codex needs a manifest of its name, which may be Claude Code's", async () => {
  const start = 'critical invalid-host-manifest: Codex cannot install this entry';
  expect(await lint(listing('demo', './'))).toEqual([]);
  expect(await lint(listing('other', './'))).toEqual([
    `.agents/plugins/marketplace.json:5:15 ${start}: its name is "other", but .claude-plugin/plugin.json says "demo"`,
  ]);
  expect(await lint(listing('demo', './skills'))).toEqual([
    `.agents/plugins/marketplace.json:6:17 ${start}: its folder has no manifest`,
  ]);
});

test("a plugin.json at the top may be any program's, and puts no host in use", async () => {
  const findings = await lint({ 'plugin.json': { skills: './gone' } });
  expect(findings.filter((line) => line.includes('-host-'))).toEqual([]);
});

test('an entry whose manifest does not parse has no name to differ from', async () => {
  expect(await lint({ ...listing('demo', './'), '.codex-plugin/plugin.json': '{' })).toEqual([
    expect.stringContaining('invalid-json'),
  ]);
});

test('UTF-16 is not reported as a byte-order mark too', async () => {
  expect(await lint({ '.codex-plugin/plugin.json': Buffer.from('\uFEFF{ "name": "demo" }', 'utf16le') })).toEqual([
    expect.stringContaining('wrong-encoding'),
  ]);
});
