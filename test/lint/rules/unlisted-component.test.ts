import { expect, test } from 'vitest';
import { manifestWith, marketplaceOf, skill } from '../../../eval/lint/examples.ts';
import { findingsOf, PAGE } from '../../support/lint.ts';

test.each([
  [
    'a default folder that is replaced',
    { 'commands/one.md': PAGE, 'commands/two.md': PAGE, ...manifestWith({ commands: ['./commands/one.md'] }) },
    [
      'commands/two.md:1:1 warning unlisted-component: this file is not loaded: "commands" in .claude-plugin/plugin.json leaves it out',
    ],
  ],
  [
    'a skill that no entry lists',
    {
      ...skill(),
      'skills/tag/SKILL.md': PAGE,
      '.claude-plugin/plugin.json': undefined,
      ...marketplaceOf({ name: 'demo', source: './', skills: ['./skills/ship'] }),
    },
    [
      'skills/tag/SKILL.md:1:1 warning unlisted-component: this file is not loaded: "skills" in .claude-plugin/marketplace.json leaves it out',
    ],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

test.each([
  [
    'skills add to their default folder',
    { ...skill(), 'more/tag/SKILL.md': PAGE, ...manifestWith({ skills: './more' }) },
  ],
  [
    'an entry adds to plugin.json',
    { 'commands/one.md': PAGE, 'two.md': PAGE, ...marketplaceOf({ name: 'demo', source: './', commands: './two.md' }) },
  ],
])('leaves alone: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test('a file that is listed in the wrong letter case gets one finding', async () => {
  expect(await findingsOf({ ...manifestWith({ agents: ['./agents/A.md'] }), 'agents/a.md': PAGE })).toEqual([
    '.claude-plugin/plugin.json:4:5 critical missing-manifest-path: agents path "./agents/A.md" does not exist',
  ]);
});

test.each([
  ['commands/two-draft.md', PAGE, ['warning']],
  ['commands/two.md', `${PAGE}Not ready yet.\n`, ['info']],
  ['commands/one-steps/first.md', 'Go.\n', ['info']],
  ['commands/CLAUDE.md', 'Keep commands short.\n', []],
])('%s is left out', async (path, text, severities) => {
  const files = { 'commands/one.md': PAGE, [path]: text, ...manifestWith({ commands: './commands/one.md' }) };
  expect((await findingsOf(files)).map((line) => line.split(' ')[1])).toEqual(severities);
});
