import { expect, test } from 'vitest';
import { hook } from '../../../eval/lint/examples.ts';
import { findingsOf } from '../../support/lint.ts';

test.each([
  [
    'on Stop',
    hook('true', 'Stop', 'Bash'),
    ['hooks/hooks.json:5:20 warning ignored-matcher: Stop ignores the matcher "Bash", so the hook runs every time'],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

test.each([
  ['one that matches everything anyway', hook('true', 'Stop', '.*')],
  ['an empty one', hook('true', 'Stop', '')],
])('leaves alone: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});
