import { expect, test } from 'vitest';
import { marketplaceOf } from '../../../eval/lint/examples.ts';
import { demo, releaseFindings, releaseIn, releaseLines, repositoryOf } from '../../support/release.ts';

const FILE = '.claude-plugin/marketplace.json';
const DEMO = { name: 'demo', source: './' };
const BOTH = { ...demo('1.0.0'), ...marketplaceOf(DEMO, { name: 'notes', source: { source: 'npm', package: 'n' } }) };
const ONE = { ...demo('1.0.0'), ...marketplaceOf(DEMO) };
const DROPPED = [
  `${FILE}:6:3 warning dropped-plugin: "notes" has left the marketplace, and "renames" does not say where it went`,
];

test('is reported until a later release', async () => {
  const later = { ...ONE, 'README.md': 'Ships.' };
  expect(await releaseFindings(BOTH, ONE)).toEqual(DROPPED);
  expect(await releaseFindings(BOTH, ONE, later, later)).toEqual(DROPPED);
  const next = { ...ONE, ...demo('1.1.0') };
  const root = repositoryOf(BOTH, ONE, next, { ...later, ...next }, next);
  expect(releaseLines(await releaseIn(root))).toEqual([]);
  expect(releaseLines(await releaseIn(root, { ref: 'HEAD~3' }))).toEqual(DROPPED);
});

test.each([null, 'demo'])('a rename to %s is clean', async (notes) => {
  expect(await releaseFindings(BOTH, { ...ONE, [FILE]: { ...ONE[FILE], renames: { notes } } })).toEqual([]);
});
