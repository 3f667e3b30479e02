import { expect, test } from 'vitest';
import { demo, releaseFindings } from '../../support/release.ts';

const RELEASED = [demo('1.0.0'), demo('1.1.0', 'Push it.')];

test('a version that comes back with other files, committed or not', async () => {
  const again = demo('1.0.0', 'Build it.');
  const expected = [
    '.claude-plugin/plugin.json:3:14 critical reused-version: "demo" was already "1.0.0" at COMMIT, with other files; users who installed that will get those',
  ];
  expect(await releaseFindings(...RELEASED, again)).toEqual(expected);
  expect(await releaseFindings(...RELEASED, again, again)).toEqual(expected);
});

test('with the files that it had, it is only a step back', async () => {
  expect(await releaseFindings(...RELEASED, demo('1.0.0'))).toEqual([expect.stringContaining('lowered-version')]);
});
