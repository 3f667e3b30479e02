import { expect, test } from 'vitest';
import { marketplaceOf } from '../../../eval/lint/examples.ts';
import { findingsOf } from '../../support/lint.ts';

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
  ['an example', { 'plugins/example/.claude-plugin/plugin.json': { name: 'notes' }, ...marketplaceOf() }],
])('leaves alone: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});
