import { expect, test } from 'vitest';
import { described, SKILL } from '../../support/documents.ts';
import { marketplaceOf } from '../../../eval/lint/examples.ts';
import { findingsOf, severitiesOf } from '../../support/lint.ts';

test.each([
  [
    'beside listed ones',
    { 'plugins/notes/.claude-plugin/plugin.json': { name: 'notes' }, ...marketplaceOf() },
    [
      'plugins/notes/.claude-plugin/plugin.json:2:11 warning unlisted-plugin: plugin "notes" has no entry in the marketplace',
    ],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

test.each([
  [
    'listed by URL',
    {
      'plugins/notes/.claude-plugin/plugin.json': { name: 'notes' },
      ...marketplaceOf({ name: 'notes', source: { source: 'github', repo: 'a/b' } }),
    },
  ],
  [
    'one for contributors',
    { '.claude/plugins/notes/.claude-plugin/plugin.json': { name: 'notes' }, ...marketplaceOf() },
  ],
])('leaves alone: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test.each([
  ['We offer demo.', 'info'],
  ['We offer demo and notes.', 'warning'],
  ['Our plugins.', 'warning'],
])('with the README %j it is %s', async (text, severity) => {
  const files = {
    [SKILL]: described(''),
    'README.md': text,
    'notes/.claude-plugin/plugin.json': { name: 'notes' },
    [`notes/${SKILL}`]: described(''),
    '.claude-plugin/marketplace.json': {
      name: 'tools',
      owner: { name: 'Tools' },
      plugins: [{ name: 'demo', source: './' }],
    },
  };
  expect(await severitiesOf(files)).toEqual([`${severity} unlisted-plugin`]);
});

test.each(['email-templates', 'notes-draft'])('a folder called %s is no excuse', async (name) => {
  const files = {
    '.claude-plugin/plugin.json': undefined,
    [`plugins/${name}/.claude-plugin/plugin.json`]: { name },
    ...marketplaceOf(),
  };
  expect(await findingsOf(files)).toContainEqual(expect.stringContaining('warning unlisted-plugin'));
});
