import { expect, test } from 'vitest';
import { demo, releaseFindings } from '../../support/release.ts';

test.each([
  ['1.10.0', '1.9.0'],
  ['2.0.0', '2.0.0-rc.1'],
  ['v1.3', '1.2.9'],
])('from %s to %s, also once it is committed', async (from, to) => {
  const expected = [
    `.claude-plugin/plugin.json:3:14 warning lowered-version: the version of "demo" went back from "${from}" to "${to}"`,
  ];
  const later = { ...demo(to), 'README.md': 'Ships.' };
  expect(await releaseFindings(demo(from), demo(to))).toEqual(expected);
  expect(await releaseFindings(demo(from), demo(to), later, later)).toEqual(expected);
});

test.each([
  ['1.9.0', '1.10.0'],
  ['2.0.0-rc.1', '2.0.0'],
  ['spring', 'autumn'],
])('from %s to %s is clean', async (from, to) => {
  expect(await releaseFindings(demo(from), demo(to))).toEqual([]);
});
