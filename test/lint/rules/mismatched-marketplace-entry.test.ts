import { expect, test } from 'vitest';
import { described, SKILL } from '../../support/documents.ts';
import { manifestWith, marketplaceOf } from '../../../eval/lint/examples.ts';
import { findingsOf, severitiesOf } from '../../support/lint.ts';

test.each([
  [
    'versions',
    { ...manifestWith({ version: '1.0.0' }), ...marketplaceOf({ name: 'demo', source: './', version: '1.1.0' }) },
    [
      '.claude-plugin/marketplace.json:10:18 warning mismatched-marketplace-entry: the entry\'s version is "1.1.0", but .claude-plugin/plugin.json says "1.0.0"',
    ],
  ],
  [
    'names',
    marketplaceOf({ name: 'other', source: './' }),
    [
      '.claude-plugin/marketplace.json:8:15 warning mismatched-marketplace-entry: the entry\'s name is "other", but .claude-plugin/plugin.json says "demo"',
    ],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

test.each([['a version in the entry alone', marketplaceOf({ name: 'demo', source: './', version: '1.1.0' })]])(
  'leaves alone: %s',
  async (_, files) => {
    expect(await findingsOf(files)).toEqual([]);
  },
);

test.each([
  [{ version: '1.10.0' }, 'warning'],
  [{ name: 'demo-of-releases' }, 'info'],
  [{ name: 'demos' }, 'warning'],
])('beside version 1.9.0 of demo, the entry %j is %s', async (text, severity) => {
  const files = {
    [SKILL]: described(''),
    '.claude-plugin/plugin.json': { name: 'demo', version: '1.9.0' },
    '.claude-plugin/marketplace.json': {
      name: 'tools',
      owner: { name: 'Tools' },
      plugins: [{ name: 'demo', source: './', ...text }],
    },
  };
  expect(await severitiesOf(files)).toEqual([`${severity} mismatched-marketplace-entry`]);
});
