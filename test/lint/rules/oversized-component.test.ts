import { expect, test } from 'vitest';
import { findingsOf, PAGE } from '../../support/lint.ts';

test('one byte over, counted in bytes', async () => {
  expect(await findingsOf({ 'agents/a.md': `${PAGE.padEnd(1_048_575, 'x')}é` })).toEqual([
    'agents/a.md:1:1 critical oversized-component: the agent has 1,048,577 bytes; the limit is 1,048,576, so it is not loaded',
  ]);
});

test('exactly the limit', async () => {
  expect(await findingsOf({ 'agents/a.md': PAGE.padEnd(1_048_576, 'x') })).toEqual([]);
});
