import { expect, test } from 'vitest';
import { marketplaceOf, skill } from '../../../eval/lint/examples.ts';
import { findingsOf } from '../../support/lint.ts';

test.each([
  [
    'components in an entry that is not strict',
    { ...skill(), ...marketplaceOf({ name: 'demo', source: './', strict: false, skills: './skills' }) },
    [
      '.claude-plugin/marketplace.json:10:17 critical conflicting-manifests: the entry is not strict and declares "skills", but the plugin has .claude-plugin/plugin.json too',
    ],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

test.each([
  ['no components in the entry', marketplaceOf({ name: 'demo', source: './', strict: false })],
  [
    'no plugin.json',
    {
      ...skill(),
      '.claude-plugin/plugin.json': undefined,
      ...marketplaceOf({ name: 'demo', source: './', strict: false, skills: './skills' }),
    },
  ],
  [
    'servers in the entry',
    marketplaceOf({ name: 'demo', source: './', strict: false, mcpServers: { db: { command: 'db' } } }),
  ],
])('leaves alone: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});
