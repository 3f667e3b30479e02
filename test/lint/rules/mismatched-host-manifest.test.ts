import { expect, test } from 'vitest';
import { marketplaceOf } from '../../../eval/lint/examples.ts';
import { findingsOf, lintPlugin } from '../../support/lint.ts';

const SKILL = { 'skills/ship/SKILL.md': '---\nname: ship\ndescription: Tags a release.\n---\nTag it.\n' };
const manifest = (path, version, name = 'demo') => ({ [path]: { name, version } });
const CLAUDE = { ...SKILL, ...manifest('.claude-plugin/plugin.json', '1.1.0') };
const differs = (key) => `mismatched-host-manifest: the ${key} is not the same in all of the plugin's manifests`;

test("a stale version is held to Claude Code's", async () => {
  const { findings } = await lintPlugin({ ...CLAUDE, ...manifest('.codex-plugin/plugin.json', '1.0.0') });
  expect(findings).toMatchObject([
    {
      file: '.codex-plugin/plugin.json',
      severity: 'warning',
      help: 'make them agree: this one says "1.0.0", and .claude-plugin/plugin.json says "1.1.0"',
    },
  ]);
});

test("with no version for Claude Code, the others are held to each other's", async () => {
  const files = { ...manifest('.codex-plugin/plugin.json', '1.0.0'), ...manifest('gemini-extension.json', '2.0.0') };
  expect(await findingsOf({ ...SKILL, ...files })).toEqual([
    `gemini-extension.json:3:14 warning ${differs('version')}`,
  ]);
});

test("another name is an INFO, and a marketplace entry's version counts", async () => {
  const marketplace = { name: 'tools', plugins: [{ name: 'demo', source: './', version: '1.0.0' }] };
  const files = { '.cursor-plugin/marketplace.json': marketplace, ...manifest('gemini-extension.json', '1.1.0', 'b') };
  expect(await findingsOf({ ...CLAUDE, ...files })).toEqual([
    `.cursor-plugin/marketplace.json:7:18 warning ${differs('version')}`,
    `gemini-extension.json:2:11 info ${differs('name')}`,
  ]);
});

test('a manifest with no version disagrees with none', async () => {
  expect(await findingsOf({ ...CLAUDE, ...manifest('.codex-plugin/plugin.json') })).toEqual([]);
});

test('clean: a build of the same version', async () => {
  const files = { ...CLAUDE, ...manifest('.codex-plugin/plugin.json', '1.1.0+codex.3') };
  expect(await findingsOf(files)).toEqual([]);
});

test('entries that share a folder give it no name', async () => {
  const market = marketplaceOf(
    { name: 'a', source: './', skills: './skills' },
    { name: 'b', source: './', skills: './skills' },
  );
  const files = {
    ...SKILL,
    ...market,
    '.claude-plugin/plugin.json': undefined,
    ...manifest('.codex-plugin/plugin.json'),
  };
  expect(await findingsOf(files)).toEqual([]);
});
