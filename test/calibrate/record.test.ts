import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  utimesSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { spawnCli } from '../support/cli.ts';
import { writeFiles } from '../support/folder.ts';
import { apiError, judged, KEY, never, sampleText, setFiles } from '../support/judge.ts';

const GOOD = 'calibration/r01/good/g1.score-4.0.md';
const textOf = (root) => readFileSync(join(root, 'calibration/record.json'), 'utf8');
const recordOf = (root) => JSON.parse(textOf(root));
const savedCalls = (root) => Object.values(recordOf(root).samples).flatMap(({ scores }) => scores).length;

/** A project whose record is complete, with no call counted yet. */
async function recorded(files = setFiles(), answer = undefined) {
  const project = await judged(files, answer);
  expect((await project.run('judge record')).code).toBe(0);
  project.judge.calls.length = 0;
  return project;
}

describe('judge record', () => {
  test('writes three calls a sample, and who answered', async () => {
    const { root, run } = await judged(setFiles(), () => ({ model: 'claude-haiku-4-5-20251001' }));
    const { code, stderr } = await run('judge record');
    expect(code).toBe(0);
    expect(stderr).toMatchInlineSnapshot(`
      "      Samples                               Expected  Recorded
      PASS  calibration/r01/bad/b1.score-2.0.md   2.0       2.0       recorded
      PASS  calibration/r01/good/g1.score-4.0.md  4.0       4.0       recorded

      Judge: claude-haiku-4-5 (answered by claude-haiku-4-5-20251001) via anthropic at temperature 0
      Used 6,000 tokens in 6 calls, about $0.0108 (soft cap 50,000, hard cap 150,000)
      Record calibration/record.json, with 3 calls for each sample
      help: commit calibration/record.json
      Judge record: Passed (2 recorded, 0 up to date, 0 left)
      "
    `);
    // These hashes are in users' records: a change here makes every one of them stale.
    expect(textOf(root).split('\n').slice(0, 29).join('\n')).toMatchInlineSnapshot(`
      "{
        "version": 3,
        "samples": {
          "r01/bad/b1.score-2.0.md": {
            "scores": [2, 2, 2],
            "dimensions": {
              "Clarity": [2, 2, 2],
              "Accuracy": [2, 2, 2],
              "Scope": [2, 2, 2],
              "Evidence": [2, 2, 2],
              "Tone": [2, 2, 2]
            },
            "reasons": {
              "Clarity": "because of D1",
              "Accuracy": "because of D2",
              "Scope": "because of D3",
              "Evidence": "because of D4",
              "Tone": "because of D5"
            },
            "usage": {
              "inputTokens": 800,
              "outputTokens": 200
            },
            "provider": "anthropic",
            "model": "claude-haiku-4-5",
            "answeredBy": "claude-haiku-4-5-20251001",
            "settings": {
              "structured": true,
              "temperature": 0"
    `);
    expect(textOf(root)).not.toContain(KEY);
    expect(readdirSync(join(root, 'calibration'))).toEqual(['r01', 'record.json']);
  });

  test('other line ends, encodings and labels need no call and no key', async () => {
    const { root, json } = await recorded();
    const before = textOf(root);
    const resaved = Object.entries(setFiles()).map(([path, text]) => [
      path,
      Buffer.from(`\uFEFF${text.trimEnd().replaceAll('\n', '\r\n')}`, 'utf16le'),
    ]);
    writeFiles(root, Object.fromEntries(resaved));
    renameSync(join(root, GOOD), join(root, GOOD.replace('g1.score-4.0', 'g2.score-4.1')));
    expect(await json('judge record', { env: { ANTHROPIC_API_KEY: '' } })).toMatchObject({
      code: 0,
      record: { calls: 0 },
    });
    expect(textOf(root)).toBe(before.replace('g1.score-4.0', 'g2.score-4.1'));
  });

  test.each([
    ['an edited sample', (root) => appendFileSync(join(root, GOOD), 'More.'), '', 3],
    ['an edited rubric', (root) => appendFileSync(join(root, 'rubrics/r02.md'), 'More.'), '', 6],
    ['another model', () => {}, ' --model sonnet --rubric r02', 6],
    ['more calls', () => {}, ' --calls 4', 4],
    ['--force', () => {}, ' --force --rubric r01', 6],
  ])('after %s it does only what is stale', async (_, edit, flags, calls) => {
    const { root, json } = await recorded(setFiles(2));
    edit(root);
    expect(await json(`judge record${flags}`)).toMatchObject({ code: 0, record: { calls } });
    expect(savedCalls(root)).toBe(flags.includes('--calls') ? 16 : 12);
  });

  test('a deleted sample is forgotten, but only by a run over its rubric', async () => {
    const { root, run } = await recorded(setFiles(2));
    rmSync(join(root, GOOD));
    await run('judge record --rubric r02');
    expect(savedCalls(root)).toBe(12);
    await run('judge record');
    expect(savedCalls(root)).toBe(9);
  });

  test.each(['', ' --force'])('it spends up to the cap%s, and the next run does the rest', async (flag) => {
    const { root, json, judge } = await (flag ? recorded : judged)(setFiles(3));
    const first = await json(`judge record --tokens-hard 9000${flag}`);
    expect(first).toMatchObject({ code: 2, record: { calls: 7, stopped: { cause: 'cap' } } });
    expect((await json('judge record')).code).toBe(0);
    expect([judge.calls.length, savedCalls(root), recordOf(root).pending]).toEqual([18, 18, undefined]);
  });

  test('an error is not recorded, and is asked again by the next run', async () => {
    const { json } = await judged(setFiles(), ({ worth, nth }) => (worth === 4 && nth === 2 ? { text: '?' } : worth));
    expect(await json('judge record')).toMatchObject({
      code: 2,
      record: { samples: [{ status: 'recorded' }, { status: 'error' }] },
    });
    expect(await json('judge record')).toMatchObject({ code: 0, record: { calls: 1 } });
  });

  test('scores from two snapshots of a model are never mixed', async () => {
    const { root, json } = await judged(setFiles(), ({ nth }) => ({ model: nth === 1 ? 'old' : 'new' }));
    expect((await json('judge record --concurrency 1')).code).toBe(2);
    expect(Object.values(recordOf(root).samples)).toMatchObject(
      Array(2).fill({ answeredBy: 'new', scores: { length: 2 } }),
    );
  });

  test.each([
    ['--dry-run', 0],
    ['--calls 1', 2],
  ])('%s with a bad key writes nothing', async (flag, code) => {
    const { root, run } = await judged(setFiles(), () => apiError(401));
    expect([(await run(`judge record ${flag}`)).code, readdirSync(join(root, 'calibration'))]).toEqual([code, ['r01']]);
  });

  test.each([
    ['{"version": 4}', 'newer than this skillgate knows'],
    ['<<<<<<< HEAD', 'has a merge conflict'],
    ['{"version": 1, "samples": {"a": {}}}', 'lacks "scores"'],
  ])('the record %j is refused and left alone', async (text, message) => {
    const { root, run, judge } = await judged({ ...setFiles(), 'calibration/record.json': text });
    for (const line of ['judge record', '--tier 2'])
      expect(await run(line)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
    expect([textOf(root), judge.calls]).toEqual([text, []]);
  });

  test('a save that fails stops the spending', async () => {
    const { root, run, judge } = await judged(setFiles(10));
    judge.answer = () => (judge.calls.length > 1 ? never() : void mkdirSync(join(root, 'calibration/record.json')));
    expect(await run('judge record --concurrency 1')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('is a folder'),
    });
    expect(judge.calls.length).toBeLessThanOrEqual(2);
  });

  test.each(['SIGKILL', 'SIGINT'])('%s loses no saved score', async (signal) => {
    const { root, judge, json } = await judged(setFiles(2));
    judge.answer = () => (judge.calls.length > 5 ? never() : undefined);
    const running = spawnCli(['judge', 'record', '--concurrency', '1'], { cwd: root, env: judge.env });
    await vi.waitFor(() => expect([savedCalls(root), judge.calls.length]).toEqual([5, 6]), { timeout: 50_000 });
    running.child.kill(signal);
    expect((await running).code).toBe(signal === 'SIGINT' ? 2 : null);
    judge.answer = () => undefined;
    expect(await json('judge record')).toMatchObject({ code: 0, record: { calls: 7 } });
  });

  test('a lock that a killed run left is taken over', async () => {
    const { root, run } = await judged();
    const lock = join(root, 'calibration/record.json.lock');
    mkdirSync(lock);
    utimesSync(lock, 1, 1);
    expect([(await run('judge record')).code, existsSync(lock)]).toEqual([0, false]);
  });

  test('runs at once add to each other', async () => {
    const { root, judge } = await judged(setFiles(3, 2));
    const runs = ['r01,r02', 'r02,r03'].map((names) =>
      spawnCli(['judge', 'record', '--rubric', names], { cwd: root, env: judge.env }),
    );
    expect((await Promise.all(runs)).map(({ code }) => code)).toEqual([0, 0]);
    expect([savedCalls(root), recordOf(root).pending]).toEqual([36, undefined]);
  });
});

describe('--relabel', () => {
  const higher = ({ worth }) => (worth === 4 ? 4.6 : worth);
  const RENAMED = GOOD.replace('4.0', '4.6');

  test('previews, then renames, and the record follows', async () => {
    const { root, run, json, judge } = await recorded(setFiles(), higher);
    expect((await run('judge record --relabel --dry-run')).stderr).toContain(`${GOOD}  would be renamed to ${RENAMED}`);
    expect(existsSync(join(root, GOOD))).toBe(true);
    expect((await run('judge record --relabel')).stderr).toContain(`${GOOD}  renamed to ${RENAMED}`);
    expect(Object.keys(recordOf(root).samples)).toEqual(['r01/bad/b1.score-2.0.md', 'r01/good/g1.score-4.6.md']);
    expect([judge.calls.length, (await json('--tier 2')).code]).toEqual([0, 0]);
  });

  test('never replaces another sample', async () => {
    const { root, json } = await recorded({ ...setFiles(), [RENAMED]: sampleText('other', 4.6) }, higher);
    expect(await json('judge record --relabel')).toMatchObject({
      code: 2,
      record: { relabels: [{ status: 'error' }] },
    });
    expect(readFileSync(join(root, RENAMED), 'utf8')).toBe(sampleText('other', 4.6));
  });
});

describe('Tier 2 with a record', () => {
  const lower = ({ worth }) => (worth === 4 ? 3 : worth);

  test.each([
    [['judge'], []],
    [['rubric'], ['rubrics/r01.md']],
    [['sample'], [GOOD]],
    [
      ['rubric', 'sample'],
      ['rubrics/r01.md', GOOD],
    ],
  ])('names the causes %j', async (causes, edited) => {
    const { root, json, judge } = await recorded();
    for (const path of edited) appendFileSync(join(root, path), 'More.');
    judge.answer = lower;
    const { code, tier2 } = await json('--tier 2');
    expect([code, ...tier2.samples.map((sample) => sample.causes)]).toEqual([1, causes, []]);
  });

  test.each([
    [3, ['label']],
    [2, ['judge', 'label']],
  ])('a sample that was recorded out of band, and now scores %i, has the causes %j', async (score, causes) => {
    const { json, judge } = await recorded(setFiles(), lower);
    judge.answer = ({ worth }) => (worth === 4 ? score : worth);
    expect((await json('--tier 2')).tier2.samples[0]).toMatchObject({ recorded: 3, causes });
  });

  test('shows the dimensions that moved, and that another model answered', async () => {
    const { run, judge } = await recorded();
    const text = JSON.stringify({
      D1: 4,
      D2: { score: 1, reason: 'a wrong \u001b[31mdate' },
      D3: 4,
      D4: { score: 3, reason: 'thin' },
      D5: 4,
    });
    judge.answer = ({ worth }) => ({ model: 'claude-haiku-4-5-20270101', ...(worth === 4 && { text }) });
    expect((await run('--tier 2')).stderr).toMatchInlineSnapshot(`
      "      Against the record        Pairs  Change  P
      SKIP  Shift of all scores       2      -          it needs 6 unchanged, recorded samples; add samples, and accept the judge again
      SKIP  Gap between good and bad  2      -          it needs 3 good and 3 bad unchanged, recorded samples; add samples, and accept the judge again

            Samples                               Expected  Actual  Delta  Recorded
      FAIL  calibration/r01/good/g1.score-4.0.md  4.0       3.2     -0.8   4.0       outside the ±0.5 band
              cause: judge; neither file has changed since the record, which has 4.0; the model changed from claude-haiku-4-5 to claude-haiku-4-5-20270101
              The median of 3.2, 3.2, 3.2
              D2 Accuracy 4.0 → 1.0: a wrong \\u001b[31mdate
              D4 Evidence 4.0 → 3.0: thin
      PASS  calibration/r01/bad/b1.score-2.0.md   2.0       2.0     +0.0   2.0

      Judge: claude-haiku-4-5 (answered by claude-haiku-4-5-20270101) via anthropic at temperature 0
      Used 4,000 tokens in 4 calls, about $0.0072 (soft cap 50,000, hard cap 150,000)
      Seed 42, band ±0.5, record calibration/record.json
      Since the record, the model changed from claude-haiku-4-5 to claude-haiku-4-5-20270101
      help: go back to the recorded judge, or accept this one: skillgate judge accept --rescore
      Tier 2: judge drift: Failed (1 passed, 1 failed)
      "
    `);
  });

  test('says that the settings changed when the server refuses one', async () => {
    const { json, judge } = await recorded();
    judge.answer = (call) => ('temperature' in call.body ? apiError(400, 'temperature: not allowed') : lower(call));
    expect((await json('--tier 2')).tier2.samples[0].judgeChanges).toEqual([
      { what: 'settings', from: 'structured=true temperature=0', to: 'structured=true' },
    ]);
  });

  test('names changed settings in words before any reply, and not one that the server refused', async () => {
    const changes = async ({ json }, flags) =>
      (await json(`--tier 2 --dry-run${flags}`)).tier2.samples[0].judgeChanges.filter(
        ({ what }) => what === 'settings',
      );
    expect(await changes(await recorded(), ' --model claude-haiku-5-5')).toEqual([
      { what: 'settings', from: 'structured=true temperature=0', to: 'structured=true' },
    ]);
    const refusing = await recorded(setFiles(), ({ body }) =>
      'temperature' in body ? apiError(400, 'temperature') : undefined,
    );
    expect(await changes(refusing, '')).toEqual([]);
    expect(await changes(refusing, ' --model claude-haiku-5-5')).toEqual([
      { what: 'settings', from: 'structured=true', to: 'structured=true with another output limit' },
    ]);
  });

  test('what changed is planned on top of the draw', async () => {
    const { root, json } = await recorded(setFiles(6, 2));
    const planned = async () => (await json('--tier 2 --dry-run --sample-rubrics 1')).tier2.samples;
    const drawn = await planned();
    const [a, b, c] = ['r01', 'r02', 'r03', 'r04'].filter((name) => name !== drawn[0].rubric);
    appendFileSync(join(root, `rubrics/${a}.md`), 'More.');
    appendFileSync(join(root, `calibration/${b}/bad/b2.score-2.2.md`), 'More.');
    writeFiles(root, { [`calibration/${c}/bad/new.score-1.md`]: 'New.' });
    const now = await planned();
    expect(now.filter(({ changed }) => changed.length === 0)).toEqual(drawn);
    expect(now.flatMap(({ rubric, changed }) => changed.map((what) => `${rubric} ${what}`))).toEqual([
      `${a} rubric`,
      `${a} rubric`,
      `${b} sample`,
      `${c} sample`,
    ]);
  });

  test('samples that a partial record has yet to reach are not changes', async () => {
    const { run, json } = await judged(setFiles(12, 2));
    await run('judge record --rubric r01,r02 --tokens-hard 9000');
    const { tier2 } = await json('--tier 2');
    expect([tier2.calls, tier2.warnings]).toEqual([20, [expect.stringContaining('the record lacks')]]);
  });

  test.each([
    ['no move', 0, 0, 0, 20, ['pass', 'pass']],
    ['a shift inside the bands', -0.2, -0.2, 1, 40, ['fail', 'pass']],
    ['a closing gap', -0.2, 0.2, 1, 40, ['pass', 'fail']],
  ])('%s', async (_, good, bad, code, calls, statuses) => {
    const { json, judge } = await recorded(setFiles(10));
    judge.answer = ({ worth }) => worth + (worth === 4 ? good : bad);
    const shiftTests = statuses.map((status) => ({ status, pairs: 20 }));
    expect(await json('--tier 2')).toMatchObject({ code, tier2: { calls, counts: { pass: 20 }, shiftTests } });
  });

  test('a second pass clears a shift that was chance, and one that the cap cuts short is no verdict', async () => {
    const { json, run, judge } = await recorded(setFiles(10));
    judge.answer = ({ worth, nth }) => worth + (nth === 2 ? -0.2 : 0.2);
    expect(await json('--tier 2')).toMatchObject({ code: 0, tier2: { calls: 40 } });
    const { code, stderr } = await run('--tier 2 --tokens-hard 25000');
    expect([code, stderr]).toEqual([2, expect.stringContaining('its second pass was cut short')]);
  });
});
