import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { spawnCli } from '../support/cli.ts';
import { judged, rubricText, sampleText, setFiles } from '../support/judge.ts';

describe('judge calibrate', () => {
  test('a biased judge passes while it keeps the order and the verdicts', async () => {
    const { json } = await judged(setFiles(2, 3), ({ worth }) => worth + 0.6);
    const { code, calibration } = await json('judge calibrate');
    expect([code, calibration.overrides]).toEqual([0, {}]);
    expect(calibration.rubrics).toMatchObject(
      Array(2).fill({ status: 'pass', count: 6, spearman: 1, bias: 0.6, meanError: 0.6, spread: 0 }),
    );
  });

  test.each([
    [() => 3, null, 'the same score'],
    [({ worth }) => 6 - worth, -1, 'below 0.7'],
  ])('a constant or backward judge fails, with an override to add (%#)', async (answer, spearman, reason) => {
    expect(await (await judged(setFiles(1, 3), answer)).json('judge calibrate')).toMatchObject({
      code: 1,
      calibration: {
        rubrics: [{ spearman, reason: expect.stringContaining(reason) }],
        overrides: { r01: 'claude-sonnet-4-6' },
      },
    });
  });

  test.each([
    [
      1.8,
      'it passed 3 of the 3 labelled to fail',
      { falsePasses: { count: 3, of: 3, value: 1, low: 0.4385, high: 1 } },
    ],
    [
      -1,
      'it failed 3 of the 3 labelled to pass',
      { falseFails: { count: 3 }, falsePasses: { count: 0, high: 0.5615 } },
    ],
  ])('a judge that adds %d has the right ranks, and fails on its verdicts', async (added, reason, rates) => {
    const { json } = await judged(setFiles(1, 3), ({ worth }) => worth + added);
    const { code, calibration } = await json('judge calibrate');
    expect([code, calibration.rubrics[0].spearman > 0.9]).toEqual([1, true]);
    expect(calibration.rubrics).toMatchObject([{ status: 'fail', reason, kappa: { value: 0 }, ...rates }]);
  });

  test('near misses of labels on the threshold are counted, and do not fail', async () => {
    const files = { ...setFiles(1, 3), 'rubrics/r01.md': rubricText('r01', 'Pass threshold: 4') };
    expect(await (await judged(files, ({ worth }) => worth - 0.4)).json('judge calibrate')).toMatchObject({
      code: 0,
      calibration: { rubrics: [{ falseFails: { count: 2 }, kappa: { value: 0.3333 } }] },
    });
  });

  test('one false pass on every rubric fails the model', async () => {
    const { json } = await judged(setFiles(6, 3), ({ worth }) => (worth === 2.4 ? 3.8 : worth));
    expect(await json('judge calibrate')).toMatchObject({
      code: 1,
      calibration: {
        rubrics: Array(6).fill({ status: 'pass' }),
        models: [{ failure: 'false passes outside the band are 16% to 56%; the limit is 10%' }],
      },
    });
  });

  test('a fresh record stands in for calls, but not for another model or with --force', async () => {
    const { json } = await judged(setFiles(2, 2));
    await json('judge record --rubric r01');
    const spent = async (flags) => {
      const { code, calibration } = await json(`judge calibrate${flags}`);
      return [code, calibration.calls, calibration.fromRecord, calibration.warnings.length];
    };
    expect(await spent('')).toEqual([0, 4, 4, 1]);
    expect(await spent(' --force')).toEqual([0, 8, 0, 0]);
    expect(await spent(' --model haiku,sonnet')).toEqual([0, 12, 4, 1]);
  });

  test.each([
    [0.5, 0],
    [0.51, 1],
  ])('a correlation of 0.5 against a threshold of %d exits %i', async (least, code) => {
    const files = { 'rubrics/a.md': rubricText('a'), 'config.json': { calibration: { spearman_threshold: least } } };
    for (const [i, worth] of [1, 3, 2].entries())
      files[`calibration/a/bad/${i}.score-${i + 1}.md`] = sampleText(i, worth);
    expect(await (await judged(files)).json('judge calibrate')).toMatchObject({
      code,
      calibration: { rubrics: [{ spearman: 0.5 }] },
    });
  });

  test.each([0, -0.4])('near-equal labels in the wrong order do not fail a judge with a bias of %d', async (bias) => {
    const { json } = await judged(setFiles(1, 3), ({ worth }) => (worth > 3 ? 8.4 : 4.4) - worth + bias);
    expect(await json('judge calibrate')).toMatchObject({
      code: 0,
      calibration: {
        rubrics: [{ spearman: 0.5429, reason: 'only near-equal labels are out of order' }],
        overrides: {},
      },
    });
  });

  test('a sample that its rubric quotes draws a warning, however it is wrapped', async () => {
    const quoted = sampleText('r01-g1', '4.0').replace(', ', ',\n> ').toUpperCase();
    const { json } = await judged({
      ...setFiles(1, 2),
      'rubrics/r01.md': `${rubricText('r01')}\nAn example:\n\n> ${quoted}`,
    });
    expect((await json('judge calibrate --dry-run')).calibration.warnings).toEqual([
      expect.stringContaining('the text of calibration/r01/good/g1.score-4.0.md stands in the rubric "r01"'),
    ]);
  });

  test('two models stand side by side, with their cost', async () => {
    const { run } = await judged(setFiles(2, 2), ({ name, body, worth }) =>
      name < 'r02' && body.model.endsWith('4-5') ? 3 : worth,
    );
    const { code, stderr } = await run('judge calibrate --model haiku --model claude-haiku-5-5');
    expect(code).toBe(1);
    expect(stderr).toMatchInlineSnapshot(`
      "      Disagreements                         Model             Expected  Judged
            calibration/r01/good/g1.score-4.0.md  claude-haiku-4-5  4.0       3.0     false fail
              the score 3 is below the pass threshold of 3.5
              D1 Clarity 3: because of D1
              D2 Accuracy 3: because of D2
              D3 Scope 3: because of D3
              D4 Evidence 3: because of D4
              D5 Tone 3: because of D5
            calibration/r01/good/g2.score-4.2.md  claude-haiku-4-5  4.2       3.0     false fail
              the score 3 is below the pass threshold of 3.5
              D1 Clarity 3: because of D1
              D2 Accuracy 3: because of D2
              D3 Scope 3: because of D3
              D4 Evidence 3: because of D4
              D5 Tone 3: because of D5
            calibration/r01/bad/b1.score-2.0.md   claude-haiku-4-5  2.0       3.0     out of band
              D1 Clarity 3: because of D1
              D2 Accuracy 3: because of D2
              D3 Scope 3: because of D3
              D4 Evidence 3: because of D4
              D5 Tone 3: because of D5
            calibration/r01/bad/b2.score-2.2.md   claude-haiku-4-5  2.2       3.0     out of band
              D1 Clarity 3: because of D1
              D2 Accuracy 3: because of D2
              D3 Scope 3: because of D3
              D4 Evidence 3: because of D4
              D5 Tone 3: because of D5

            Rubrics                 Samples  Spearman  Bias  Mean error  Spread
      FAIL  r01 (claude-haiku-4-5)  4        -         -0.1  1.0         1.16    the judge gave every sample the same score
              calibration/r01/bad/b1.score-2.0.md: expected 2.0, judged 3.0
              calibration/r01/bad/b2.score-2.2.md: expected 2.2, judged 3.0
              calibration/r01/good/g1.score-4.0.md: expected 4.0, judged 3.0
              calibration/r01/good/g2.score-4.2.md: expected 4.2, judged 3.0
      PASS  r01 (claude-haiku-5-5)  4        1.0       +0.0  0.0         0.0
      PASS  r02 (claude-haiku-4-5)  4        1.0       +0.0  0.0         0.0
      PASS  r02 (claude-haiku-5-5)  4        1.0       +0.0  0.0         0.0

            Verdicts, with 95% intervals    Threshold  False passes    False fails       Kappa
            r01 (claude-haiku-4-5)          3.5        0 of 2 (0–66%)  2 of 2 (34–100%)  0.0 (-0.7 to 0.7)
            r01 (claude-haiku-5-5)          3.5        0 of 2 (0–66%)  0 of 2 (0–66%)    1.0 (0.02 to 1.0)
            r02 (claude-haiku-4-5)          3.5        0 of 2 (0–66%)  0 of 2 (0–66%)    1.0 (0.02 to 1.0)
            r02 (claude-haiku-5-5)          3.5        0 of 2 (0–66%)  0 of 2 (0–66%)    1.0 (0.02 to 1.0)
            all rubrics (claude-haiku-4-5)  -          0 of 4 (0–49%)  2 of 4 (15–85%)   0.5 (-0.18 to 0.86)
            all rubrics (claude-haiku-5-5)  -          0 of 4 (0–49%)  0 of 4 (0–49%)    1.0 (0.35 to 1.0)

            Models            Samples  Spearman  Bias   Mean error  Spread  Tokens  Cost
      FAIL  claude-haiku-4-5  8        0.68      -0.05  0.5         0.76    8,000   $0.0144  false fails outside the band are 15% to 85%; the limit is 10%
            claude-haiku-5-5  8        1.0       +0.0   0.0         0.0     8,000   $0.0014

      Judge: claude-haiku-4-5, claude-haiku-5-5 via anthropic at temperature 0 and temperature 1
      Used 16,000 tokens in 16 calls, about $0.0158 (soft cap 50,000, hard cap 150,000)
      A rubric needs a Spearman correlation of 0.7 or more, and a kappa of 0.6 or more
      help: add to judge_models.overrides in config.json, and calibrate again: {"r01":"claude-haiku-5-5"}
      Judge calibration: Failed (3 passed, 1 failed; too many wrong verdicts over the whole set)
      "
    `);
  });

  test.each([
    ['an unscored sample', setFiles(1, 3), ({ worth }) => (worth === 4 ? { text: '' } : worth), 'error'],
    ['two samples', setFiles(), undefined, 'skipped'],
    [
      'one label',
      { 'rubrics/a.md': rubricText('a'), 'calibration/a/good/x.score-4.md': sampleText('x', 4) },
      undefined,
      'skipped',
    ],
  ])('%s gives no verdict', async (_, files, answer, status) => {
    expect(await (await judged(files, answer)).json('judge calibrate')).toMatchObject({
      code: 2,
      calibration: { rubrics: [{ status }] },
    });
  });

  test('a dry run estimates each model, and leaves an unknown price unknown', async () => {
    const { code, calibration } = await (await judged()).json('judge calibrate --dry-run --model haiku,other');
    expect([code, calibration.cost, ...calibration.models.map(({ cost }) => cost)]).toEqual([
      0,
      undefined,
      expect.any(Number),
      null,
    ]);
  });
});

test('the dry run of judge calibrate shows how much there is to score, and no empty figures', async () => {
  expect((await (await judged(setFiles(1, 2))).run('judge calibrate --dry-run')).stderr).toMatch(
    /Samples\nPLAN  r01 \(claude-haiku-4-5\)  4 +dry run\n\n +Models +Tokens +Cost\n/,
  );
});

describe('judge score', () => {
  const files = {
    'rubrics/a.md': rubricText('a', 'Pass threshold: 3.6\nFloor: D5 ≥ 4'),
    'my work.txt': 'Work.',
    'work.md': 'Work.',
    'empty.md': '',
  };

  test.each([
    [4, 0, []],
    [3.6, 1, ['D5 (Tone) scored 3, below its floor of 4']],
    [3.4, 1, ['the score 3.4 is below the pass threshold of 3.6', 'D5 (Tone) scored 3, below its floor of 4']],
  ])('a score of %d exits %i', async (score, code, failures) => {
    const { json } = await judged(files, () => score);
    expect(await json('judge score work.md --rubric a')).toMatchObject({
      code,
      score: { file: 'work.md', score, failures },
    });
  });

  test('several files get a verdict each, and one that fails fails the run', async () => {
    const { json } = await judged({ ...files, 'a.md': sampleText('a', 5), 'b.md': sampleText('b', 2) });
    expect(await json('judge score a.md b.md a.md --rubric a')).toMatchObject({
      code: 1,
      score: {
        calls: 2,
        file: 'b.md',
        score: 2,
        files: [
          { file: 'a.md', status: 'pass' },
          { file: 'b.md', status: 'fail' },
        ],
      },
    });
  });

  test('the console shows each dimension', async () => {
    expect((await (await judged(files, () => 3.6)).run('judge score work.md --rubric a')).stderr)
      .toMatchInlineSnapshot(`
        "      Score    Rubric  Score  Threshold
        FAIL  work.md  a       3.6    3.6        D5 (Tone) scored 3, below its floor of 4
                D1 Clarity 4: because of D1
                D2 Accuracy 4: because of D2
                D3 Scope 4: because of D3
                D4 Evidence 3: because of D4
                D5 Tone 3: because of D5

              Dimensions   Score  Weight  Floor
              D1 Clarity   4.0    1.0     -
              D2 Accuracy  4.0    1.0     -
              D3 Scope     4.0    1.0     -
              D4 Evidence  3.0    1.0     -
              D5 Tone      3.0    1.0     4.0

        Judge: claude-haiku-4-5 via anthropic at temperature 0
        Used 1,000 tokens in 1 call, about $0.0018 (soft cap 50,000, hard cap 150,000)
        Judge score: Failed (3.6 against 3.6)
        "
      `);
  });

  test('a shipped rubric is used unless the project has its own, from the built command too', async () => {
    for (const [own, title] of [
      [{}, '# Commit message'],
      [{ 'rubrics/commit-message.md': rubricText('Own') }, '# Own'],
    ]) {
      const { root, judge } = await judged({ 'my work.txt': 'Work.', ...own }, () => 5);
      const { code } = await spawnCli(['judge', 'score', 'my work.txt', '--rubric', 'commit-message'], {
        cwd: root,
        env: judge.env,
      });
      expect([code, judge.calls[0].body.messages[0].content]).toEqual([0, expect.stringContaining(title)]);
    }
  });

  test.each([
    ['work.md --rubric comit-message', 'did you mean "commit-message"?'],
    ['gone.md --rubric a', 'gone.md: the file does not exist'],
    ['empty.md --rubric a', 'the file is empty'],
    ['work.md', "required option '--rubric"],
    ['work.md --rubric a', 'the judge refused'],
  ])('%s gives no verdict', async (args, message) => {
    const { run } = await judged(files, () => ({ stop_reason: 'refusal' }));
    expect(await run(`judge score ${args}`)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  });
});

describe('judge new', () => {
  test('starts a set that lints clean and can be planned', async () => {
    const { run, json } = await judged({});
    expect(await run('judge new café-menu')).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('created rubrics/café-menu.md'),
    });
    expect(await json('--all --dry-run')).toMatchObject({
      code: 0,
      tier1: { findings: [], checked: { rubrics: 1, samples: 6 } },
      tier2: { counts: { skipped: 2 }, warnings: [expect.stringContaining('still hold the text from')] },
    });
  });

  test('copies a shipped rubric with its samples, which the message for no rubrics lists', async () => {
    const { run, json } = await judged({});
    expect((await run('--tier 2')).stderr).toMatch(/come with samples: agent-handoff, .*commit-message/);
    expect((await json('judge new commit-message')).scaffold).toMatchObject({ copied: true, files: { length: 7 } });
    expect(await json('--all --dry-run')).toMatchObject({
      code: 0,
      tier1: { findings: [], checked: { rubrics: 1, samples: 6 } },
      tier2: { warnings: [] },
    });
  });

  test('follows the embedded layout', async () => {
    const { scaffold } = await (
      await judged({ 'plugin/eval/judge-rubrics/a.md': rubricText('a') })
    ).json('judge new b');
    expect(scaffold.files.slice(0, 2)).toEqual([
      'plugin/eval/judge-rubrics/b.md',
      'plugin/eval/calibration/b/good/excellent.score-5.0.md',
    ]);
  });

  test.each([
    ['r01', 'rubrics/r01.md already exists'],
    ['../up', 'cannot name a rubric'],
    ['README', 'cannot name a rubric'],
  ])('refuses %s', async (name, message) => {
    const { root, run } = await judged();
    expect(await run(`judge new ${name}`)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
    expect(readFileSync(join(root, 'rubrics/r01.md'), 'utf8')).toBe(rubricText('r01'));
  });
});
