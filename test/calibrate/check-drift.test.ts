import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { selectRubrics } from '../../eval/calibrate/selection.ts';
import { openWorkspace } from '../../eval/loader/workspace.ts';
import { cli, hasShared, sharedFolder, spawnCli } from '../support/cli.ts';
import {
  apiError,
  judged,
  KEY,
  never,
  rubricText,
  sampleText,
  setFiles,
  startJudge,
  verdictOf,
} from '../support/judge.ts';

const statuses = ({ tier2 }) => tier2.samples.map(({ status }) => status);
const caps = (tier_2_smoke) => ({ 'config.json': { tiers: { tier_2_smoke } } });

describe('the band', () => {
  test('a healthy judge passes the default plan in 20 calls', async () => {
    const { json, judge } = await judged(setFiles(12, 3));
    const { code, tier2 } = await json('--tier 2');
    expect(code).toBe(0);
    expect(tier2).toMatchObject({
      mode: 'live',
      provider: 'anthropic',
      model: 'claude-haiku-4-5',
      seed: 42,
      calls: 20,
      tokens: { used: 20_000, soft: 50_000, hard: 150_000 },
      cost: { used: 0.036 },
      counts: { pass: 20, fail: 0, error: 0, skipped: 0 },
      warnings: [],
    });
    expect(judge.calls).toHaveLength(20);
  });

  test('the console shows each verdict, and the reasons for a failure', async () => {
    const { run } = await judged(setFiles(), ({ worth }) => (worth > 3 ? 3.2 : 2.2));
    const { code, stdout, stderr } = await run('--tier 2');
    expect([code, stdout]).toEqual([1, '']);
    expect(stderr).toMatchInlineSnapshot(`
      "      Samples                               Expected  Actual  Delta
      FAIL  calibration/r01/good/g1.score-4.0.md  4.0       3.2     -0.8   outside the ±0.5 band
              The median of 3.2, 3.2, 3.2
              D1 Clarity 4: because of D1
              D2 Accuracy 3: because of D2
              D3 Scope 3: because of D3
              D4 Evidence 3: because of D4
              D5 Tone 3: because of D5
      PASS  calibration/r01/bad/b1.score-2.0.md   2.0       2.2     +0.2

      Judge: claude-haiku-4-5 via anthropic at temperature 0
      Used 4,000 tokens in 4 calls, about $0.0072 (soft cap 50,000, hard cap 150,000)
      Seed 42, band ±0.5, no record
      help: this may be disagreement with the labels, and not drift; to measure the judge and centre the band on its scores, run: skillgate judge accept
      Tier 2: judge drift: Failed (1 passed, 1 failed)
      "
    `);
  });

  test.each([
    [4.4, 3.9, 'pass'],
    [3.4, 3.9, 'pass'],
    [1.6, 1.1, 'pass'],
    [4.4, 3.8, 'fail'],
    [3.4, 4.0, 'fail'],
  ])('a score of %s against the label %s is a %s', async (score, label, status) => {
    const files = {
      'rubrics/a.md': rubricText('a'),
      [`calibration/a/good/x.score-${label}.md`]: sampleText('x', score),
    };
    expect(statuses(await (await judged(files)).json('--tier 2'))).toEqual([status]);
  });

  test('config sets the tolerance', async () => {
    const { json } = await judged({ ...setFiles(), 'config.json': { calibration: { tolerance: 0.1 } } }, () => 4.2);
    expect(statuses(await json('--tier 2'))).toEqual(['fail', 'fail']);
  });

  test.each([
    ['', 0, [3, 4, 4, 4]],
    [' --confirm 1', 1, [3]],
  ])('one stray score, with the flags "%s", exits %i', async (flags, code, scores) => {
    const { json } = await judged(setFiles(), ({ worth, nth }) => (worth === 4 && nth === 1 ? 3 : worth));
    expect(await json(`--tier 2${flags}`)).toMatchObject({ code, tier2: { samples: [{ scores }, { scores: [2] }] } });
  });

  test('a confirmation that the cap cuts short is no verdict', async () => {
    const { json } = await judged({ ...setFiles(), ...caps({ tokens_hard: 4500 }) }, ({ worth }) =>
      worth === 4 ? 3 : worth,
    );
    const { code, tier2 } = await json('--tier 2');
    expect(code).toBe(2);
    expect(tier2.samples[0]).toMatchObject({
      status: 'skipped',
      scores: [3, 3],
      reason: 'out of band, but not confirmed: the hard cap was reached',
    });
  });
});

describe('the request', () => {
  test('holds the rubric and the sample, a schema and temperature 0, and neither file name nor label', async () => {
    const files = {
      'rubrics/a.md': rubricText('Essay'),
      'calibration/a/good/secret-name.score-4.3.md': 'Plain work.\n',
    };
    const { json, judge } = await judged(files, () => 4.2);
    await json('--tier 2');
    const [{ body, headers, work }] = judge.calls;
    expect([work, headers.authorization]).toEqual(['Plain work.', `Bearer ${KEY}`]);
    expect(body).toMatchObject({ model: 'claude-haiku-4-5', temperature: 0 });
    expect(body.output_config.format.schema.required).toEqual(['D1', 'D2', 'D3', 'D4', 'D5']);
    expect(body.messages[0].content).toContain(rubricText('Essay').trimEnd());
    expect(JSON.stringify(body)).not.toMatch(/secret-name|4\.3|good/);
  });

  test('an override picks the model, a later model gets no temperature, and --model beats config', async () => {
    const config = { judge_models: { default: 'haiku', overrides: { r02: 'claude-haiku-5-5' } } };
    const { json, judge } = await judged({ ...setFiles(2), 'config.json': config });
    const sent = () =>
      new Set(judge.calls.splice(0).map(({ name, body }) => `${name.slice(0, 3)} ${body.model} ${body.temperature}`));
    await json('--tier 2');
    expect(sent()).toEqual(new Set(['r01 claude-haiku-4-5 0', 'r02 claude-haiku-5-5 undefined']));
    await json('--tier 2 --model sonnet');
    expect(sent()).toEqual(new Set(['r01 claude-sonnet-4-6 0', 'r02 claude-sonnet-4-6 0']));
  });

  test('the first call goes alone, and the rest keep to the concurrency limit', async () => {
    const waiting = [];
    const waves = [];
    const { json, judge } = await judged(setFiles(5), async () => {
      if (judge.calls.length === 1) return;
      await new Promise((release) => {
        if (waiting.push(release) < 3) return;
        waves.push(judge.calls.length);
        for (const each of waiting.splice(0)) each();
      });
    });
    expect((await json('--tier 2 --concurrency 3')).code).toBe(0);
    expect(waves).toEqual([4, 7, 10]);
  });

  test('a terminal gets a progress line, which is cleared before the report', async () => {
    const { stderr } = await (await judged()).run('--tier 2', { isTTY: true, env: { NO_COLOR: '1' } });
    expect(stderr).toContain('Judging: 1 of 2 calls done\r\u001b[K      Samples');
  });
});

describe('a reply with no verdict', () => {
  test.each([
    [{ stop_reason: 'refusal', stop_details: { category: 'cyber' } }, 'the judge refused (cyber)'],
    [{ stop_reason: 'max_tokens' }, 'cut off'],
    [{ stop_reason: 'pause_turn' }, 'pause_turn'],
    [{ text: 'About a four.' }, 'malformed reply'],
    [{ text: verdictOf(4).replace('4', '9') }, 'out of range'],
    [{ status: 200, headers: { 'content-type': 'text/html' }, body: '<html>' }, 'not with a message'],
    [apiError(400, 'prompt is too long'), 'HTTP 400: prompt is too long'],
    [apiError(429, 'later', { 'retry-after-ms': '', 'retry-after': '3600' }), 'a wait of 3600 s'],
  ])('%j is an error on that sample alone, and is not asked again', async (reply, reason) => {
    const { json, judge } = await judged(setFiles(), ({ worth }) => (worth === 4 ? reply : worth));
    const { code, tier2 } = await json('--tier 2');
    expect([code, judge.calls.length]).toEqual([2, 2]);
    expect(tier2.samples).toMatchObject([
      { status: 'error', score: null, delta: null, reason: expect.stringContaining(reason) },
      { status: 'pass' },
    ]);
  });

  test('drift outranks an error', async () => {
    const { json } = await judged(setFiles(), ({ worth }) => (worth === 4 ? { text: '' } : 4));
    expect((await json('--tier 2')).code).toBe(1);
  });

  test.each([500, 529])('a %i is retried, and each attempt counts', async (status) => {
    const { json } = await judged(setFiles(), ({ nth }) => (nth < 3 ? apiError(status) : undefined));
    const { code, tier2 } = await json('--tier 2');
    expect([code, tier2.calls]).toEqual([0, 6]);
    expect(tier2.tokens.used).toBeGreaterThan(2000 + 4 * 400);
  });

  test('retries end', async () => {
    const { json, judge } = await judged(setFiles(), () => apiError(503, 'down'));
    const { code, tier2 } = await json('--tier 2');
    expect([code, judge.calls.length, tier2.samples[0].reason]).toEqual([2, 6, 'HTTP 503: down (3 attempts)']);
  });

  test('a hang times out, even in the middle of a body, and counts as a whole call', async () => {
    const config = { judge: { timeout_seconds: 0.2, max_attempts: 2 } };
    const { json } = await judged({ ...setFiles(), 'config.json': config }, ({ worth, response }) => {
      if (worth === 4) response.writeHead(200, { 'content-type': 'application/json' }).write('{"content":');
      return never();
    });
    const { code, tier2 } = await json('--tier 2');
    expect([code, ...tier2.samples.map(({ reason }) => reason)]).toEqual([
      2,
      ...Array(2).fill('timed out after 0.2 s (2 attempts)'),
    ]);
    expect(tier2.tokens.used).toBeGreaterThan(4 * 1200);
  });

  test('a dropped connection is retried', async () => {
    const { json } = await judged(setFiles(), ({ nth, response }) =>
      nth === 1 ? response.destroy() && never() : undefined,
    );
    expect(await json('--tier 2')).toMatchObject({ code: 0, tier2: { calls: 4 } });
  });

  test.each([
    [apiError(401, `bad key ${KEY}`), 'check ANTHROPIC_API_KEY (HTTP 401: bad key [key])'],
    [apiError(403), 'the key may not use "claude-haiku-4-5"'],
    [apiError(404, 'model: claude-haiku-4-5'), 'unknown model "claude-haiku-4-5"'],
    [apiError(400, 'Your credit balance is too low'), 'out of credit'],
    [apiError(429, 'enforced_spend_limit_reached'), 'spend limit'],
    [apiError(307, '', { location: '/elsewhere' }), 'the server redirects'],
  ])('%j stops the run after one request', async (reply, message) => {
    const { json, judge } = await judged(setFiles(10), () => reply);
    const report = await json('--tier 2');
    expect([report.code, judge.calls.length]).toEqual([2, 1]);
    expect(report.tier2).toMatchObject({
      counts: { error: 1, skipped: 19 },
      stopped: { cause: 'provider', message: expect.stringContaining(message) },
    });
    expect(JSON.stringify(report)).not.toContain(KEY);
  });
});

describe('the caps', () => {
  test('passing the soft cap only warns', async () => {
    const { json } = await judged({ ...setFiles(), ...caps({ tokens_soft: 1500 }) });
    expect(await json('--tier 2')).toMatchObject({
      code: 0,
      tier2: { warnings: ['the run used 2,000 tokens; the soft cap is 1,500'] },
    });
  });

  test.each(['', ' --dry-run'])('an oversized plan is rejected before any request%s', async (flag) => {
    const { run, judge } = await judged({ ...setFiles(10), ...caps({ tokens_hard: 5000 }) });
    const { code, stderr } = await run(`--tier 2${flag}`);
    expect([code, judge.calls.length]).toEqual([2, 0]);
    expect(stderr).toMatch(/PLAN REJECTED: the plan needs about [\d,]+ tokens; the hard cap is 5,000/);
  });

  test('calls that cost far more than their estimate stop at the cap, and the rest are listed', async () => {
    const { json } = await judged(setFiles(10), () => ({
      usage: { input_tokens: 100, cache_read_input_tokens: 19_000, output_tokens: 900 },
    }));
    const { code, tier2 } = await json('--tier 2');
    expect(code).toBe(2);
    expect(tier2).toMatchObject({
      tokens: { used: 140_000 },
      counts: { pass: 7, skipped: 13 },
      stopped: { cause: 'cap' },
    });
  });

  test('a reply with no usage counts as the most that it could have used', async () => {
    const { tier2 } = await (
      await judged(setFiles(), () => ({ usage: { input_tokens: -5, output_tokens: 1 } }))
    ).json('--tier 2');
    expect(tier2.tokens.used).toBeGreaterThan(tier2.tokens.estimated);
    expect(tier2.cost.used).toBeGreaterThan(tier2.cost.estimated);
    expect(tier2.warnings).toEqual([expect.stringContaining('are assumed')]);
  });
});

describe('no request', () => {
  test('--dry-run prints the plan and exits 0', async () => {
    const { run, judge } = await judged();
    const { code, stderr } = await run('--tier 2 --dry-run');
    expect([code, judge.calls.length]).toEqual([0, 0]);
    expect(stderr).toMatchInlineSnapshot(`
      "      Samples                               Expected
      PLAN  calibration/r01/good/g1.score-4.0.md  4.0       dry run
      PLAN  calibration/r01/bad/b1.score-2.0.md   2.0       dry run

      Judge: claude-haiku-4-5 via anthropic
      Estimated 1,988 tokens, about $0.0038 (soft cap 50,000, hard cap 150,000); no request was made
      Seed 42, band ±0.5, no record
      Tier 2: judge drift: Dry run (2 skipped)
      "
    `);
  });

  test.each([undefined, '', ' '])('with the key %j it is DRY-RUN ONLY, and exits 2', async (key) => {
    const { run, judge } = await judged();
    const { code, stderr } = await run('--tier 2', { env: { ANTHROPIC_API_KEY: key, ANTHROPIC_AUTH_TOKEN: 'other' } });
    expect([code, judge.calls.length]).toEqual([2, 0]);
    expect(stderr).toContain('DRY-RUN ONLY: ANTHROPIC_API_KEY is not set');
  });

  test.each([
    ['--tier 2 --sample-rubrics 0', 'a whole number of 1 or more'],
    ['--tier 2 --samples-per-rubric -2', 'a whole number of 1 or more'],
    ['--tier 2 --seed 1.5', 'a whole number'],
    ['--tier 2 --confirm 26', 'the limit is 25'],
    ['--tier 2 --rubric r1', 'no rubric is named "r1"; use r01'],
    ['--tier 2 --rubric r01,', 'Give a name'],
    ['--tier 2 --provider other', 'use anthropic, claude-cli, openai or stub'],
    ['--tier 2 --provider claude-cli --batch', 'cannot run --batch'],
    ['--sample-rubrics 3', '--sample-rubrics is for Tier 2'],
    ['judge record --calls 999999999', 'from 1 to 25'],
    ['--dry-run judge record', 'after the subcommand'],
    ['--probe judge record', '--probe does not go with the subcommand "record"'],
  ])('%s is refused', async (line, message) => {
    const { run, judge } = await judged();
    expect(await run(line)).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
    expect(judge.calls).toEqual([]);
  });

  test.each([
    [{}, 'found no rubrics in rubrics/'],
    [{ 'rubrics/a.md': rubricText('a') }, 'rubric "a" has no samples'],
    [
      { ...setFiles(), 'calibration/r01/good/x.md': 'x' },
      'calibration/r01/good/x.md:1:1: the file name has no readable label',
    ],
    [{ ...setFiles(), 'rubrics/r01.md': '# Nothing' }, 'rubric "r01" has no dimensions'],
    [{ ...setFiles(), 'calibration/r01/bad/x.score-1.md': Buffer.from([0, 0, 1]) }, 'holds binary data'],
  ])('a set that cannot be used is refused with the cause (%#)', async (files, message) => {
    expect(await (await judged(files)).run('--tier 2')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
  });
});

test('Ctrl-C prints what was scored so far', async () => {
  const { root, judge } = await judged(setFiles(3));
  const run = spawnCli(['--tier', '2', '--concurrency', '1'], { cwd: root, env: judge.env });
  judge.answer = () => (judge.calls.length === 3 ? run.child.kill('SIGINT') && never() : undefined);
  const { code, stderr } = await run;
  expect(code).toBe(2);
  expect(stderr).toContain('STOPPED: interrupted\nTier 2: judge drift: No verdict (2 passed, ');
});

describe.skipIf(!hasShared)('a real calibration set', () => {
  const root = join(sharedFolder, 'calibration-set');
  const load = () => selectRubrics(openWorkspace(root));

  test('loads whole', () => {
    const { groups, warnings } = load();
    const rubric = (name) => groups.find((group) => group.rubric.name === name).rubric;
    expect([groups.length, groups.flatMap(({ samples }) => samples).length, warnings]).toEqual([48, 288, []]);
    for (const { rubric: each } of groups)
      expect(each.dimensions).toHaveLength(each.text.match(/^### Dimension/gm).length);
    const special = groups.flatMap(({ rubric: { name, dimensions } }) =>
      dimensions
        .filter(({ weight, floor }) => weight !== 1 || floor)
        .map(({ id, weight, floor }) => [name, id, weight, floor]),
    );
    expect(special).toEqual([
      ['feature-design', 'D6', 0, undefined],
      ['knowledge-sync', 'D4', 1, 4],
      ['knowledge-sync', 'D5', 1, 3],
      ['knowledge-sync', 'D7', 1, 4],
    ]);
    expect(['knowledge-sync', 'feedback'].map((name) => rubric(name).threshold)).toEqual([4, 3.6]);
  });

  test.each([
    [0, 0, { pass: 288 }],
    [-1, 1, { error: 0, skipped: 0 }],
  ])('a stand-in that is %i off the labels exits %i', async (shift, code, counts) => {
    const labels = new Map(
      load().groups.flatMap(({ samples }) => samples.map(({ file, label }) => [file.text.trimEnd(), label])),
    );
    const { env } = await startJudge(({ work }) => labels.get(work) + shift);
    const all = shift === 0 ? ['--sample-rubrics', '48', '--samples-per-rubric', '6', '--tokens-hard', '900000'] : [];
    const run = await cli(['--tier', '2', '--root', root, '--format', 'json', ...all], { env });
    expect([run.code, run.report.tier2.counts]).toMatchObject([code, counts]);
  });

  test('the estimate of a plan is near what its recorded calls used', async () => {
    const { renames, noops } = JSON.parse(
      readFileSync(join(root, 'recorded-passes/re-anchor-v3-2026-04-30.json'), 'utf8'),
    );
    const calls = [...renames, ...noops];
    const rubrics = [...new Set(calls.map(({ rubric }) => rubric))].join(',');
    const { report } = await cli([
      '--tier',
      '2',
      '--root',
      root,
      '--format',
      'json',
      '--dry-run',
      '--rubric',
      rubrics,
      '--samples-per-rubric',
      '6',
    ]);
    const ratio = report.tier2.tokens.estimated / calls.reduce((sum, { tokens }) => sum + tokens, 0);
    expect(ratio).toBeGreaterThan(1);
    expect(ratio).toBeLessThan(1.25);
  });
});
