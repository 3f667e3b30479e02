import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectRoot } from '../support/cli.ts';
import { writeFiles } from '../support/folder.ts';
import { apiError, judged, KEY, sampleText, setFiles, startJudge } from '../support/judge.ts';

const PROMPT = `<work-1>\n${sampleText('any', 4)}\n</work-1> exactly the keys D1, D2, D3, D4, D5. Each`;
const STATE = '.evals/record-batches.json';
const errored = (type, message = 'no') => ({ result: { type: 'errored', error: { error: { type, message } } } });

/** Interrupts a record run once its batch is under way. */
async function interrupted() {
  const project = await judged(setFiles(2));
  const controller = new AbortController();
  project.judge.hold = true;
  project.judge.intercept = () => void (project.judge.polls > 0 && controller.abort());
  const run = await project.run('judge record --batch', { signal: controller.signal });
  expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining('batch batch_1 is still at the provider') });
  expect(run.stdout + run.stderr).toContain('of the tokens used are assumed');
  project.judge.hold = false;
  return project;
}

test('joins results by id, at half price, and confirms in a second batch', async () => {
  const { json, judge } = await judged(setFiles(2), ({ name, worth }) => (name === 'r02-g1' ? 3 : worth));
  const { code, tier2 } = await json('--tier 2 --batch');
  expect([code, tier2.cost.used, judge.batches.map(({ length }) => length)]).toEqual([1, 0.0054, [4, 2]]);
  expect(tier2.samples.map(({ score }) => score)).toEqual([4, 2, 3, 2]);
});

test('picks up an unfinished batch without paying again', async () => {
  const { root, json, judge } = await interrupted();
  expect(readFileSync(join(root, STATE), 'utf8')).not.toContain(KEY);
  expect((await json('judge record --batch --rubric r01')).record.warnings).toEqual([
    expect.stringContaining('picked up batch batch_1'),
  ]);
  expect((await json('judge record --batch')).code).toBe(0);
  expect([judge.batches.length, existsSync(join(root, STATE))]).toEqual([1, false]);
});

test('sends again what has been edited since', async () => {
  const { root, json, judge } = await interrupted();
  writeFiles(root, { 'rubrics/r01.md': `${setFiles()['rubrics/r01.md']}More.` });
  expect([(await json('judge record --batch')).code, judge.batches.map(({ length }) => length)]).toEqual([0, [12, 6]]);
});

test('a batch that is too old to speak for the judge is named, and the run starts again', async () => {
  const { root, json, judge } = await interrupted();
  writeFiles(root, { [STATE]: readFileSync(join(root, STATE), 'utf8').replace(/(?<="submitted": ")\d{4}/, '2001') });
  const { code, record } = await json('judge record --batch');
  expect([code, judge.batches.length, record.warnings]).toEqual([0, 2, [expect.stringMatching(/batch_1.* too old/)]]);
});

test('a batch that the released version left is picked up', async () => {
  const stored = readFileSync(join(projectRoot, 'test/fixtures/v1/record-batches.json'), 'utf8');
  const [{ submitted, requests }] = JSON.parse(stored).batches;
  const { json, judge } = await judged({ ...setFiles(), [STATE]: stored.replace(submitted, new Date().toISOString()) });
  const params = { model: 'claude-haiku-4-5', messages: [{ content: PROMPT }] };
  judge.batches.push(requests.map((custom_id) => ({ custom_id, params })));
  const { code, record } = await json('judge record --batch --calls 3');
  expect([code, judge.batches.length, record.warnings[0]]).toEqual([0, 1, expect.stringContaining('picked up')]);
});

test.each([
  ['its status is a 404', /batch_1$/, apiError(404)],
  ['its results are a 404', /results$/, apiError(404)],
  ['its results are empty', /results$/, { body: '' }],
  ['its results are a web page', /results$/, { body: '<html>' }],
])('when %s, an accepted batch is kept and counted, and not sent again', async (_, path, reply) => {
  const { root, json, judge } = await judged({ ...setFiles(), 'config.json': { judge: { max_attempts: 2 } } });
  judge.intercept = ({ url }) => (path.test(url) ? reply : undefined);
  const message = expect.stringMatching(/accepted batch batch_1, but has no result for 2 calls.*drift-batches.json/);
  const first = await json('--tier 2 --batch');
  expect(first).toMatchObject({ code: 2, tier2: { stopped: { message } } });
  expect(first.tier2.cost.used).toBeGreaterThan(first.tier2.cost.estimated);
  expect(readFileSync(join(root, '.evals/drift-batches.json'), 'utf8')).toContain('batch_1');
  expect(await json('--tier 2 --batch')).toMatchObject({ code: 2, tier2: { stopped: { message }, cost: { used: 0 } } });
  judge.intercept = () => undefined;
  expect([(await json('--tier 2 --batch')).code, judge.batches.length]).toEqual([0, 1]);
});

test('a batch that is not found at first is looked for again', async () => {
  const { json, judge } = await judged();
  let left = 1;
  judge.intercept = ({ method }) => (method === 'GET' && left-- > 0 ? apiError(404) : undefined);
  expect([(await json('--tier 2 --batch')).code, judge.batches.length]).toEqual([0, 1]);
});

test('results that came are taken, and the rest are sent again only when asked', async () => {
  const { root, json, judge } = await judged(setFiles(), ({ worth }) => (worth === 4 ? worth : { result: 0 }));
  expect((await json('judge record --batch --calls 1')).record.samples.map(({ status }) => status).sort()).toEqual([
    'recorded',
    'skipped',
  ]);
  judge.answer = ({ worth }) => worth;
  rmSync(join(root, STATE));
  const { code } = await json('judge record --batch --calls 1');
  expect([code, judge.batches.map(({ length }) => length)]).toEqual([0, [2, 1]]);
});

test('a submission that a gateway timed out is counted, and not sent again', async () => {
  const { json, judge } = await judged();
  let posts = 0;
  judge.intercept = () => (posts++, apiError(504));
  const { code, tier2 } = await json('--tier 2 --batch');
  expect([code, posts, tier2.warnings[0]]).toEqual([2, 1, expect.stringContaining('may have been accepted')]);
  expect(tier2.cost.used).toBeGreaterThan(0);
});

test('a batch whose id cannot be kept is named', async () => {
  const { root, run, judge } = await judged();
  judge.intercept = () => {
    rmSync(join(root, '.evals'), { recursive: true });
    writeFiles(root, { '.evals': 'a file' });
  };
  expect((await run('--tier 2 --batch')).stderr).toContain('batch batch_1 was accepted, but its id could not be kept');
});

test.each([
  [
    'is named as the place of the results',
    0,
    /batch_1$/,
    (url) => ({ body: { processing_status: 'ended', results_url: url } }),
  ],
  ['is redirected to', 2, /results$/, (url) => apiError(307, '', { location: url })],
])('another origin that %s is sent nothing', async (_, code, path, reply) => {
  const { json, judge } = await judged();
  const other = await startJudge();
  const seen = [];
  other.intercept = ({ headers }) => (seen.push(headers), apiError(401));
  judge.intercept = ({ url }) => (path.test(url) ? reply(`${other.url}/results`) : undefined);
  expect([(await json('--tier 2 --batch')).code, seen]).toEqual([code, []]);
});

test('a log that is no terminal is told of the wait', async () => {
  expect((await (await judged()).run('--tier 2 --batch')).stderr).toMatch(/^Waiting for 2 calls in a batch/);
});

test('each batch keeps within the cap', async () => {
  const { json, judge } = await judged(setFiles(3));
  const { record } = await json('judge record --batch --tokens-hard 9000');
  expect([record.stopped.cause, record.tokens.used, judge.batches.map(({ length }) => length)]).toEqual([
    'cap',
    7000,
    [3, 2, 1, 1],
  ]);
});

test.each([
  [{ result: { type: 'expired' } }, 0, 2],
  [errored('overloaded_error'), 0, 2],
  [errored('invalid_request_error', 'temperature'), 0, 2],
  [errored('invalid_request_error'), 2, 1],
  [errored('not_found_error'), 2, 1],
  [{ result: { type: 'canceled' } }, 2, 1],
])('a first result of %j exits %i after %i batches', async (result, code, batches) => {
  const { json, judge } = await judged(setFiles(), ({ nth }) => (nth === 1 ? result : undefined));
  expect([(await json('--tier 2 --batch')).code, judge.batches.length]).toEqual([code, batches]);
});

test.each([
  ['POST', apiError(529), 1, 0],
  ['GET', apiError(500), 1, 0],
  ['POST', apiError(401), 1, 2],
  ['POST', { body: {} }, 1, 2],
  ['GET', apiError(500), 3, 2],
])('a %s that meets %j %i times exits %i', async (method, reply, times, code) => {
  const { json, judge } = await judged();
  let left = times;
  judge.intercept = (request) => (request.method === method && left-- > 0 ? reply : undefined);
  expect((await json('--tier 2 --batch')).code).toBe(code);
});

test('nothing is submitted when the batch could not be noted', async () => {
  const { run, judge } = await judged({ ...setFiles(), '.evals': 'a file' });
  expect([(await run('--tier 2 --batch')).stderr, judge.batches]).toEqual([
    expect.stringContaining('cannot write .evals/'),
    [],
  ]);
});
