import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { RULES } from '../../eval/lint/rules/index.ts';
import { lintFolder, lintPlugin, pluginFolder } from '../support/lint.ts';

const FILE = 'skills/ship/SKILL.md';
const skill = (size, description = 'Tags a release.') =>
  `---\ndescription: ${description}\n---\n`.padEnd(size, 'Tag it. ');

async function afterAccepting(before, after) {
  const root = pluginFolder({ [FILE]: before });
  await lintFolder(root, { updateKnown: true });
  writeFileSync(join(root, FILE), after);
  const { findings, notes } = await lintFolder(root);
  return [...findings.map(({ help }) => help), ...notes];
}

test('a known size may shrink, or grow by a tenth', async () => {
  expect(await afterAccepting(skill(30_000), skill(21_000))).toEqual([]);
  expect(await afterAccepting(skill(30_000), skill(33_000))).toEqual([]);
  expect(await afterAccepting(skill(30_000), skill(33_001))).toEqual([
    expect.stringContaining('it has grown by more than 10% from 30,000 characters; once'),
  ]);
});

test('so may a description, though its line changes', async () => {
  const described = (verb, times) => skill(2000, `${verb} a release. `.repeat(times).trim());
  expect(await afterAccepting(described('Tags', 70), described('Cuts', 68))).toEqual([]);
  expect(await afterAccepting(described('Tags', 70), described('Cuts', 80))).toEqual([
    expect.stringContaining('grown'),
  ]);
});

test.each(RULES.filter(({ id }) => /^(long-|overfull-|cut-listing|oversized-component)/.test(id)))(
  '$id gives its size',
  async ({ id, bad }) => {
    const { findings } = await lintPlugin(bad);
    expect(findings.find(({ rule }) => rule === id).size.count).toBeGreaterThan(20);
  },
);

test('a known count of lines says nothing of a size in characters', async () => {
  const tall = `${skill(100)}${'\nTag.'.repeat(600)}`;
  expect(await afterAccepting(tall, tall.padEnd(13_000, 'x'))).toEqual([]);
});
