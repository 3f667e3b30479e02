import { quote } from '../../../core/text.ts';
import { readDecimal } from '../../../judge/scale.ts';
import type { Sample } from '../../../loader/calibration.ts';
import { locate } from '../../../source/location.ts';
import type { Rule } from '../../rule.ts';
import { calibrationWith } from './examples.ts';

/** A number from 1 to 5 that is no part of a longer one, a quantity or a score out of ten. */
const NUMBER = String.raw`([1-5](?:[.,]\d)?)(?![.,]?\d|[\w%]| ?(?:\/|out of) ?(?!5\b)\d| (?:ms|s|seconds|times)\b)`;
/** These speak of the sample's own grade, whatever the number. */
const OWN = String.raw`(?:expected|calibration)[ _](?:score|grade)(?: is| of)?|this (?:sample |example )?(?:scores|should score|deserves)(?: an?)?|^#+ Why(?= \d\.\d$)`;
/** These are common in honest work, so they count only beside the label. */
const PLAIN = String.raw`(?:\b|_)(?:scored?|overall|aggregate|rating|grade|avg|average)(?: of)?`;
const STATEMENT = new RegExp(String.raw`(?:(${OWN})|${PLAIN})(?:[ :=≈~*"]| [-–—] ){1,8}${NUMBER}`, 'gim');

function findLeak({ file: { text }, label }: Sample): RegExpExecArray | undefined {
  for (const match of text.matchAll(STATEMENT)) {
    const { 0: words, 1: own, 2: digits = '', index } = match;
    const [before = ''] = text
      .slice(Math.max(0, index - 20), index)
      .split('\n')
      .slice(-1);
    const [after = ''] = text.slice(index + words.length, index + words.length + 40).split('\n');
    // A whole number is too common to count, unless it is out of 5 or has the line to itself.
    const isGrade = digits.length > 1 || /^ ?(?:\/|out of) ?5/.test(after) || /^\W*$/.test(before + after);
    const corrected = /\bto (\d\.\d)\b/.exec(after)?.[1] ?? digits;
    if (own || (isGrade && [digits, corrected].map(readDecimal).includes(label))) return match;
  }
  return undefined;
}

export const leakedSampleScore: Rule = {
  id: 'leaked-sample-score',
  severity: 'warning',
  why: 'A judge that can read the score in the sample may copy it, and then stays in band however far it has drifted.',
  bad: calibrationWith({ 'calibration/notes/bad/speed.score-2.0.md': 'It is faster.\n\nExpected score: 2.0\n' }),
  good: calibrationWith({ 'calibration/notes/bad/speed.score-2.0.md': 'It is faster in version 2.0.\n' }),
  *checkProject({ calibration }) {
    for (const sample of calibration?.rubrics.flatMap(({ samples }) => samples) ?? []) {
      const leak = findLeak(sample);
      if (!leak) continue;
      yield {
        at: locate(sample.file, leak.index),
        message: `the sample tells the judge its score: ${quote(leak[0])}`,
        help: 'keep the score in the file name, and remove the commentary from the text',
      };
    }
  },
};
