import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { wilsonInterval } from '../../eval/core/interval.ts';
import { cli } from '../support/cli.ts';
import { writeFiles } from '../support/folder.ts';
import { echo, run, startService, withCases } from './support.ts';

/** A service that takes each case's answers from its prompt, in turn: p passes, f fails and e is an error. */
async function startScripted() {
  const seen = {};
  return startService(({ body: { id, prompt } }) => {
    seen[id] = (seen[id] ?? -1) + 1;
    return { p: { text: 'yes', cost: 0.1 }, f: { text: 'no', cost: 0.1 }, e: {} }[prompt[seen[id] % prompt.length]];
  });
}
const scripted = (script, more) => echo(script, script, { equals: 'yes' }, more);

test.each([
  [0, 10, [0, 0.2775]],
  [10, 10, [0.7225, 1]],
  [81, 263, [0.2553, 0.3662]],
])('the interval of %i in %i is as published', (count, total, interval) => {
  expect(wilsonInterval(count, total)).toEqual(interval);
});

test('a case must reach its rate, and runs that errored decide nothing', async () => {
  const { flags } = await startScripted();
  const root = withCases(...['pppp', 'pfpp', 'pffp', 'pepf', 'peff'].map((script) => scripted(script)));
  const { cases, stderr } = await run(root, [
    ...flags,
    '--repeat',
    '4',
    '--min-case-rate',
    '75%',
    '--format',
    'console',
  ]);
  expect(cases.results.map(({ status, repeats: { count, of, flaky } }) => [status, count, of, flaky])).toEqual([
    ['pass', 4, 4, false],
    ['pass', 3, 4, true],
    ['fail', 2, 4, true],
    ['error', 2, 3, true],
    ['fail', 1, 3, true],
  ]);
  expect(cases.results[2]).toMatchObject({
    failures: ['equals: expected "yes", got "no"', 'passed 2 of 4 runs, and needs 3'],
    output: 'no',
    cost: 0.4,
  });
  expect(stderr).toContain('PASS  pfpp (FLAKY, passed 3/4 = 75%, 95% CI 30–95%)');
  expect(stderr).toContain('; 4 flaky');
});

test("by default every run must pass, and a case's own keys beat the run's", async () => {
  const { flags, requests } = await startScripted();
  const root = withCases(
    scripted('pf'),
    scripted('ppf', { repeat: 3, minCaseRate: 0.6 }),
    scripted('p', { repeat: 1 }),
  );
  const { cases } = await run(root, [...flags, '--repeat', '2']);
  expect([cases.results.map(({ status }) => status), requests.length]).toEqual([['fail', 'pass', 'pass'], 6]);
});

test('the budget stops a case between its runs', async () => {
  const { flags, requests } = await startScripted();
  const { code, cases } = await run(withCases(scripted('p', { repeat: 50 })), [...flags, '--max-cost', '0.25']);
  expect([code, cases.stopped.cause, cases.counts.skipped, requests.length]).toEqual([1, 'cap', 1, 3]);
});

test('a dry run shows the plan, and calls and writes nothing', async () => {
  const { flags, requests } = await startScripted();
  const cwd = writeFiles(
    withCases(scripted('p'), echo('b', 'x', { rubric: 'It is kind.' }, { repeat: 5 }), scripted('f')),
    {
      'evals/cases/r.json': [{ id: 'r', user_input: '', expected_a: 1 }],
    },
  );
  const args = [...flags, '--repeat', '2', '--max-cases', '3', '--max-cost', '1', '--dry-run'];
  const { code, cases } = await run(cwd, args);
  expect([code, cases.plan]).toEqual([0, { target: 'http', cases: 3, runs: 9, judgeCalls: 5, maxCost: 1 }]);
  const { stderr } = await cli(['cases', 'run', ...args], { cwd });
  expect(stderr).toMatch(
    /PLAN {2}b .*5 runs[^]*SKIP {2}f\n[^]*Cases DRY RUN: 3 cases would take 9 runs and 5 judge calls/,
  );
  expect([requests, existsSync(join(cwd, '.evals'))]).toEqual([[], false]);
});
