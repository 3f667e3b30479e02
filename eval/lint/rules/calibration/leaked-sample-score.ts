import type { Scale } from '../../../core/judge-run.ts';
import { quote } from '../../../core/text.ts';
import { FIVE_POINT, readDecimal } from '../../../judge/scale.ts';
import type { Sample } from '../../../loader/calibration.ts';
import { locate } from '../../../source/location.ts';
import { oncePerFile } from '../../../source/source-file.ts';
import type { Rule } from '../../rule.ts';
import { calibrationWith } from './examples.ts';

/** A score that is no part of a longer number, a quantity or a score out of something else. */
function numberOn({ low, high }: Scale): string {
  const digits = low === 1 && high === 5 ? String.raw`[1-5](?:[.,]\d)?` : String.raw`\d{1,3}(?:[.,]\d\d?)?`;
  return String.raw`(${digits})(?![.,]?\d|[\w%]| ?(?:\/|out of) ?(?!${high}\b)\d| (?:ms|s|seconds|times)\b)`;
}

/** These speak of the sample's own grade, whatever the number. */
const OWN = String.raw`(?:expected|calibration)[ _](?:score|grade)(?: is| of)?|this (?:sample |example )?(?:scores|should score|deserves)(?: an?)?|^#+ Why(?= \d\.\d$)`;
/** These are common in honest work, so they count only beside the label. */
const PLAIN = String.raw`(?:\b|_)(?:scored?|overall|aggregate|rating|grade|avg|average)(?: of)?`;
const statementOn = (scale: Scale) =>
  new RegExp(String.raw`(?:(${OWN})|${PLAIN})(?:[ :=≈~*"]| [-–—] ){1,8}${numberOn(scale)}`, 'gim');

function findLeak({ file: { text }, label }: Sample, statement: RegExp): RegExpExecArray | undefined {
  statement.lastIndex = 0;
  for (let match = statement.exec(text); match; match = statement.exec(text)) {
    const { 0: words, 1: own, 2: digits = '', index } = match;
    const [before = ''] = text
      .slice(Math.max(0, index - 20), index)
      .split('\n')
      .slice(-1);
    const [after = ''] = text.slice(index + words.length, index + words.length + 40).split('\n');
    // A whole number is too common to count, unless it is out of the top score or has the line to itself.
    const isGrade = /[.,]/.test(digits) || /^ ?(?:\/|out of) ?\d/.test(after) || /^\W*$/.test(before + after);
    const corrected = /\bto (\d\.\d)\b/.exec(after)?.[1] ?? digits;
    if (own || (isGrade && [digits, corrected].map(readDecimal).includes(label))) return match;
  }
  return undefined;
}

/** A sample's scale is its rubric's, which may change while the sample does not. */
const leakOf = oncePerFile((): { scale?: Scale; leak?: RegExpExecArray } => ({}));

export const leakedSampleScore: Rule = {
  id: 'leaked-sample-score',
  severity: 'warning',
  why: 'A judge that can read the score in the sample may copy it, and then stays in band however far it has drifted.',
  bad: calibrationWith({ 'calibration/notes/bad/speed.score-2.0.md': 'It is faster.\n\nExpected score: 2.0\n' }),
  good: calibrationWith({ 'calibration/notes/bad/speed.score-2.0.md': 'It is faster in version 2.0.\n' }),
  *checkProject({ calibration }) {
    const scaled = calibration?.rubrics.flatMap(({ rubric, samples }) => {
      const scale = rubric?.scale ?? FIVE_POINT;
      const statement = statementOn(scale);
      return samples.map((sample) => ({ sample, scale, statement }));
    });
    for (const { sample, scale, statement } of scaled ?? []) {
      const kept = leakOf(sample.file);
      if (kept.scale !== scale) Object.assign(kept, { scale, leak: findLeak(sample, statement) });
      const { leak } = kept;
      if (!leak) continue;
      yield {
        at: locate(sample.file, leak.index),
        message: `the sample tells the judge its score: ${quote(leak[0])}`,
        help: 'keep the score in the file name, and remove the commentary from the text',
      };
    }
  },
};
