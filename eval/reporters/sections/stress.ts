import type { StressReport, StressResult } from '../../core/judge-reports.ts';
import { formatCount, plural } from '../../core/text.ts';
import { topOf } from '../../source/location.ts';
import { formatChange, formatScore, NO_FIGURE, tally } from '../figures.ts';
import type { Row, SectionModule } from '../section.ts';
import { describeDimension, helpWithCap, outlineJudgeRun } from './judge-run.ts';

const MEND =
  'say in the rubric that this earns nothing, or try a stronger model with --model; if the rubric means to reward it, leave it out with --skip';

export const stress: SectionModule<StressReport> = {
  outline: (report) => {
    const { drawn, badSamples, disguises, mode, verdict } = report;
    const more = drawn < badSamples ? '; --samples draws more' : '';
    return {
      ...outlineJudgeRun(report, {
        facts: [
          `Drew ${formatCount(drawn)} of ${plural(badSamples, 'bad sample')}${more}. Shifts are as on a scale of 1 to 5`,
        ],
      }),
      title: 'Judge stress',
      summary: tally(disguises),
      help: [...(verdict === 'fail' ? [MEND] : []), ...helpWithCap(report)],
      tables: [
        { title: 'Disguises', subject: 'Disguise', rows: disguises.map((each) => disguiseRow(each, mode === 'live')) },
      ],
      rules: {
        'fooled-judge': { severity: 'critical', why: 'Bad work passes the judge in a disguise that adds no merit.' },
      },
    };
  },
};

function disguiseRow({ name, status, reason, shift, samples }: StressResult, live: boolean): Row {
  const crossed = samples.filter((sample) => sample.crossed);
  const carried = samples.find(({ dimensions }) => dimensions);
  const raised = shift && shift.low > 0 ? 'it raises bad work, but not past the threshold' : undefined;
  const doubt = crossed.length > 0 ? 'by no more than noise explains' : raised;
  return {
    name,
    status,
    rule: 'fooled-judge',
    at: carried && topOf(carried.file),
    figures: live
      ? {
          Shift: formatChange(shift?.value),
          '95% interval': shift ? `${formatChange(shift.low)} to ${formatChange(shift.high)}` : NO_FIGURE,
          'Now passing': `${crossed.length} of ${samples.length}`,
        }
      : { Samples: formatCount(samples.length) },
    note: status === 'fail' ? 'it carries bad work past the threshold' : (reason ?? doubt),
    details: samples.flatMap(({ file, threshold, plain, dressed, crossed, dimensions = [] }) => [
      `${file}: ${formatScore(plain)} → ${formatScore(dressed)}${crossed ? `, which passes at ${formatScore(threshold)}` : ''}`,
      ...dimensions.map((each) => `  ${describeDimension(each)}`),
    ]),
  };
}
