import { expect, test } from 'vitest';
import { calibrationWith } from '../../../eval/lint/rules/calibration/examples.ts';
import { leakedSampleScore } from '../../../eval/lint/rules/calibration/leaked-sample-score.ts';
import { sourceOf } from '../../../eval/source/source-file.ts';
import { findingsOf } from '../../support/lint.ts';

const lint = (text) => findingsOf(calibrationWith({ 'calibration/notes/good/a.score-4.0.md': `Notes.\n${text}\n` }));

test('the finding quotes the first statement', async () => {
  expect(await lint('Fine. Score: 4.0\nAvg 4.0')).toEqual([
    'calibration/notes/good/a.score-4.0.md:2:7 warning leaked-sample-score: the sample tells the judge its score: "Score: 4.0"',
  ]);
});

test.each([
  '<!-- expected score: 3 -->',
  '**Score:** 4',
  'I give it a rating of 4/5 today.',
  'Clear (4), brief (4). Avg 4,0.',
  '## Why this scores 4.5',
  '## Why 4.5',
  '"rubric_score": 4.0,',
  'Aggregate: 4.4, lowered to 4.0',
])('%s is a leak', async (text) => expect(await lint(text)).toEqual([expect.stringContaining('leaked-sample-score')]));

test.each([
  'Our store rating: 4.6',
  'CVSS score 4.0/10',
  'Average 4.0 ms a call',
  'Mutation score 4.0%',
  'Teams score 4 goals a match',
  'See other.score-4.0.md',
  'underscore 4.0',
  '## Why 3 replicas',
  'Score: 4.05',
])('%s is honest work', async (text) => expect(await lint(text)).toEqual([]));

test("a score is read on its rubric's own scale", async () => {
  const statement = (scale) => [
    ...leakedSampleScore.checkProject({
      calibration: {
        rubrics: [{ rubric: { scale }, samples: [{ file: sourceOf('a.md', 'Expected score: 80'), label: 80 }] }],
      },
    }),
  ];
  expect(
    [
      { low: 1, high: 100 },
      { low: 1, high: 5 },
    ].map((scale) => statement(scale).length),
  ).toEqual([1, 0]);
});
