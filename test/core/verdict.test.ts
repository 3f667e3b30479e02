import { expect, test } from 'vitest';
import { assembleReport } from '../../eval/core/report.ts';
import { exitCodeOf } from '../../eval/core/verdict.ts';

test.each([
  [[], 2, 2],
  [['pass', 'pass'], 0, 0],
  [['pass', 'warn'], 2, 0],
  [['pass', 'incomplete'], 2, 2],
  [['warn', 'incomplete'], 2, 2],
  [['incomplete', 'fail', 'warn'], 1, 1],
])('%j exits %i, or %i when failing on critical', (verdicts, ...codes) => {
  expect([exitCodeOf(verdicts, 'warning'), exitCodeOf(verdicts, 'critical')]).toEqual(codes);
});

test.each([
  ['pass', 2],
  ['fail', 1],
])('a %s beside a part that could not start exits %i', (verdict, code) => {
  expect(assembleReport({ tier1: { verdict } }, 'critical', ['Tier 2: no rubrics']).exitCode).toBe(code);
});
