import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { reporters } from '../../eval/reporters/registry.ts';
import { cli } from '../support/cli.ts';
import { folder, writeFiles } from '../support/folder.ts';
import { apiError, KEY, rubricText, setFiles, startJudge } from '../support/judge.ts';
import { run } from './support.ts';

const STUB = ['--provider', 'stub'];
const SENTENCE = 'The guide explains refunds and shipping.';

const judging = (...checks) =>
  folder({
    'doc.md': '---\ntitle: Secret title\n---\nThis guide explains a refund.\n',
    'rubrics/own.md': rubricText('Own'),
    '__tests__/doc.eval.yaml': {
      module: 'm',
      checks: checks.map((check, i) => ({ id: `c${i}`, judge: 'llm', target: '/body', rubric: SENTENCE, ...check })),
    },
  });

const withKey = ({ url }) => ({ env: { ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: url } });

test('with no judge, a judged check has no verdict, and another failure still counts', async () => {
  const root = judging({ rubric: 'This guide explains a refund.' });
  expect(await run(root)).toMatchObject({
    code: 2,
    outcomes: [['error', expect.stringContaining('it needs a judge, but ANTHROPIC_API_KEY is not set')]],
  });
  expect((await run(root, ['--min-pass-rate', '0'])).code).toBe(2);
  expect((await run(root, ['--dry-run'])).code).toBe(0);
  expect((await run(judging({}, { target: '/absent' }))).code).toBe(1);
});

test('config can choose the stub, which is no judge for Tier 2, and an old key in it does no harm', async () => {
  const config = { judge: { provider: 'stub' }, cases: { require_judge: true } };
  const cwd = writeFiles(judging({}), { ...setFiles(), 'config.json': config });
  expect(await run(cwd)).toMatchObject({ code: 0, cases: { results: [{ judge: 'stub' }] } });
  expect(await cli(['--tier', '2'], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('the stub only counts keywords'),
  });
});

test('the stub counts keywords', async () => {
  const { code, cases } = await run(judging({ threshold: 0.75 }, { threshold: 0.76 }, { rubric: 'bug-report' }), STUB);
  expect(cases.rubrics).toBeUndefined();
  expect([code, cases.results]).toMatchObject([
    1,
    [
      { status: 'pass', judge: 'stub', score: 0.75 },
      { status: 'fail', judge: 'stub', failures: [expect.stringContaining("3 of the rubric's 4 keywords")] },
      { status: 'fail', judge: 'stub' },
    ],
  ]);
});

test('every format and the trace say that a pass came from the stub, even with --quiet', async () => {
  const cwd = judging({});
  const files = Object.keys(reporters);
  const { code } = await cli(
    ['cases', 'run', '--quiet', ...STUB, ...files.flatMap((name) => ['--format', `${name}=${name}`])],
    {
      cwd,
    },
  );
  expect(code).toBe(0);
  for (const file of [...files, '.evals/last-run.jsonl'])
    expect(readFileSync(join(cwd, file), 'utf8'), file).toContain('stub');
});

test.each([
  [{ rubric: 'bug-reprot' }, [], 'no rubric is named "bug-reprot"; did you mean "bug-report"?'],
  [{ threshold: 4 }, [], 'threshold must be <= 1'],
])('%j with %j exits 2', async (check, args, message) => {
  expect(await run(judging(check), args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});

test("with a key, Tier 2's judge sees only the selected text, and 1 to 5 becomes 0 to 1", async () => {
  const server = await startJudge(() => 4);
  const root = judging({ threshold: 0.75 }, { rubric: 'own', threshold: 0.8 });
  const { cases } = await run(root, [], withKey(server));
  expect(cases.results).toMatchObject([
    { status: 'pass', score: 0.75, judge: expect.stringContaining('haiku') },
    { status: 'fail', failures: ['at /body: the score 0.75 is below the threshold of 0.8: because of D1'] },
  ]);
  expect(server.calls.map(({ work, ids }) => [work, ids.length])).toEqual([
    ['This guide explains a refund.', 1],
    ['This guide explains a refund.', 5],
  ]);
  expect([cases.tokens.used > 0, cases.cost > 0, cases.warnings]).toEqual([true, true, []]);
});

test('a judge that fails is an error and never the stub, whatever the severity', async () => {
  const server = await startJudge(() => apiError(401));
  const { code, outcomes } = await run(judging({ severity: 'info' }, { severity: 'info' }), [], withKey(server));
  expect([code, server.calls.length]).toEqual([2, 1]);
  expect(outcomes).toEqual(Array(2).fill(['error', expect.stringContaining('authentication failed')]));
});

test("the judge spends from the run's budget", async () => {
  const server = await startJudge(() => 5);
  const { code, cases } = await run(judging({}), ['--max-total-tokens', '100'], withKey(server));
  expect([code, cases.stopped.cause, cases.counts.skipped, server.calls]).toEqual([1, 'cap', 1, []]);
});

test("the report and the console give the judge's temperature, and the stub has none", async () => {
  const root = judging({});
  const args = ['cases', 'run', '--format', 'console', '--format', 'json'];
  const judged = await cli(args, { cwd: root, ...withKey(await startJudge(() => 5)) });
  expect(JSON.parse(judged.stdout).cases.temperatures).toEqual([0]);
  expect(judged.stderr).toContain('The judge ran at temperature 0\n');
  const stubbed = await cli([...args, ...STUB], { cwd: root });
  expect(JSON.parse(stubbed.stdout).cases.temperatures).toEqual([]);
  expect(stubbed.stderr).not.toContain('temperature');
});
