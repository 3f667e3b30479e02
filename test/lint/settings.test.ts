import { expect, test } from 'vitest';
import { lintPlugin, PAGE } from '../support/lint.ts';

const skills = Object.fromEntries(
  ['new', 'old (v1)', 'older'].map((name) => [`skills/${name}/SKILL.md`, `${PAGE}[a](a.md)\n`]),
);
const run = async (config) => {
  const { findings, checked } = await lintPlugin({ ...skills, 'config.json': config });
  const links = findings.filter(({ rule }) => rule === 'broken-link');
  return [...links.map(({ file, severity }) => `${file.split('/')[1]} ${severity}`), checked.skills];
};

test('a later override beats an earlier one, which beats the rule', async () => {
  const overrides = [
    { files: ['skills/old*'], rules: { 'broken-link': 'info' } },
    { files: ['older/'], rules: { 'broken-link': 'off' } },
    { files: ['**'], rules: { 'long-skill': 'off' } },
  ];
  expect(await run({ rules: { 'broken-link': 'critical' }, overrides })).toEqual(['new critical', 'old (v1) info', 3]);
});

test.each(['skills/old (v1)', './skills/old (v1)/', 'skills\\old (v1)\\**', 'old (*', '/skills/*v1*/SKILL.md'])(
  'ignoring %s leaves it out of the findings and the count',
  async (pattern) => expect(await run({ ignore: [pattern] })).toEqual(['new warning', 'older warning', 2]),
);

test('ignoring everything is no pass', async () => {
  await expect(run({ ignore: ['*'] })).rejects.toThrow('leaves nothing to check');
});

test('a pattern that could backtrack for long is refused', async () => {
  await expect(run({ ignore: [`${'*a'.repeat(30)}b`] })).rejects.toThrow('at most 8 wildcards');
});
