import { expect, test } from 'vitest';
import { findingsOf, PAGE, severitiesOf } from '../../support/lint.ts';

test('one byte over, counted in bytes', async () => {
  expect(await findingsOf({ 'agents/a.md': `${PAGE.padEnd(1_048_575, 'x')}é` })).toEqual([
    'agents/a.md:1:1 critical oversized-component: the agent has 1,048,577 bytes; the limit is 1,048,576, so it is not loaded',
  ]);
});

test('exactly the limit', async () => {
  expect(await findingsOf({ 'agents/a.md': PAGE.padEnd(1_048_576, 'x') })).toEqual([]);
});

test('a byte-order mark counts', async () => {
  expect(await severitiesOf({ 'agents/a.md': `\uFEFF${PAGE.padEnd(1_048_574, 'x')}` })).toEqual([
    'critical oversized-component',
  ]);
});
