import { expect, test } from 'vitest';
import { judged, setFiles } from '../support/judge.ts';

const withHuge = { ...setFiles(), 'calibration/r01/bad/a-huge.score-1.md': 'word '.repeat(70_000) };

test.each(['judge record', 'judge record --dry-run', 'judge calibrate'])(
  '%s rejects a call that no run could make',
  async (command) => {
    const { run, judge } = await judged(withHuge);
    const { code, stderr } = await run(command);
    expect([code, judge.calls.length]).toEqual([2, 0]);
    expect(stderr).toMatch(/PLAN REJECTED: one call on "r01" could use 17\d,\d{3} tokens; the hard cap is 150,000/);
  },
);

test('a plan may meet the hard cap, with a warning that it may not finish', async () => {
  const { json } = await judged(setFiles(3));
  const { estimated } = (await json('--tier 2 --dry-run')).tier2.tokens;
  const plan = (hard) => json(`--tier 2 --dry-run --tokens-hard ${hard}`);
  expect(await plan(estimated - 1)).toMatchObject({ code: 2, tier2: { stopped: { cause: 'rejected' }, warnings: [] } });
  expect(await plan(estimated)).toMatchObject({ code: 0, tier2: { warnings: [expect.stringContaining('so near')] } });
  expect(await plan(estimated + 2000)).toMatchObject({ code: 0, tier2: { warnings: [] } });
});

test('the soft cap is never above the hard cap', async () => {
  const { tier2 } = await (await judged()).json('--tier 2 --dry-run --tokens-hard 9000');
  expect(tier2.tokens).toMatchObject({ soft: 9000, hard: 9000 });
});

test('a dry run warns of the soft cap by its estimate', async () => {
  const { json } = await judged({ ...setFiles(), 'config.json': { tiers: { tier_2_smoke: { tokens_soft: 100 } } } });
  expect(await json('--tier 2 --dry-run')).toMatchObject({
    code: 0,
    tier2: { warnings: [expect.stringMatching(/^the plan needs about .* the soft cap is 100$/)] },
  });
});

test('a provider that takes the run past the hard cap is reported', async () => {
  const { json } = await judged(setFiles(), () => ({ usage: { input_tokens: 200_000, output_tokens: 1 } }));
  expect(await json('--tier 2')).toMatchObject({
    code: 2,
    tier2: { calls: 1, warnings: expect.arrayContaining([expect.stringContaining('the hard cap was passed')]) },
  });
});
