import { expect, test } from 'vitest';
import { calibrationWith } from '../../../eval/lint/rules/calibration/examples.ts';
import { findingsOf } from '../../support/lint.ts';

const lint = (good, bad) =>
  findingsOf(
    calibrationWith(
      Object.fromEntries(
        Object.entries({ good, bad }).flatMap(([kind, labels]) =>
          labels.map((label) => [`calibration/notes/${kind}/x.score-${label}.md`, `Note ${kind} ${label}\n`]),
        ),
      ),
    ),
  );

test('the finding is on the stray sample', async () => {
  expect([...(await lint([1.5], [2])), ...(await lint([4, 4.2], [4.5]))]).toEqual([
    'calibration/notes/good/x.score-1.5.md:1:1 warning inverted-labels: this good sample is labelled 1.5, below the bad sample x.score-2.md',
    'calibration/notes/bad/x.score-4.5.md:1:1 warning inverted-labels: this bad sample is labelled 4.5, above the good sample x.score-4.md',
  ]);
});

test('equal labels are not inverted', async () => expect(await lint([3], [3])).toEqual([]));
