import type { ScoredFile, ScoreReport } from '../../core/judge-reports.ts';
import { topOf } from '../../source/location.ts';
import { formatScore, tally } from '../figures.ts';
import type { Row, SectionModule } from '../section.ts';
import { describeDimension, helpWithCap, isFivePoint, outlineJudgeRun } from './judge-run.ts';

export const score: SectionModule<ScoreReport> = {
  outline(report) {
    const { files, scale, threshold } = report;
    const against =
      report.score === null ? 'not scored' : `${formatScore(report.score)} against ${formatScore(threshold)}`;
    return {
      ...outlineJudgeRun(report, {
        facts: isFivePoint(scale) ? [] : [`Scores run from ${scale.low} to ${scale.high}`],
      }),
      help: helpWithCap(report),
      title: 'Judge score',
      summary: files.length > 1 ? tally(files) : against,
      tables: [
        { title: 'Score', subject: 'File', rows: files.map((each) => fileRow(each, report)) },
        { title: 'Dimensions', subject: 'Dimension', rows: files.length > 1 ? [] : dimensionRows(report) },
      ],
      rules: {
        'low-score': { severity: 'critical', why: "The file misses the rubric's threshold or a dimension's floor." },
      },
    };
  },
};

const fileRow = (each: ScoredFile, { rubric, threshold }: ScoreReport): Row => ({
  name: each.file,
  status: each.status,
  rule: 'low-score',
  at: topOf(each.file),
  figures: { Rubric: rubric, Score: formatScore(each.score), Threshold: formatScore(threshold) },
  note: each.reason ?? each.failures.join('; '),
  details: each.status === 'fail' ? each.dimensions.map((dimension) => describeDimension(dimension)) : [],
});

const dimensionRows = ({ dimensions, status }: ScoredFile): Row[] =>
  dimensions.map(({ id, name, score: level, weight, floor, reason }) => ({
    name: `${id} ${name}`,
    figures: { Score: formatScore(level), Weight: formatScore(weight), Floor: formatScore(floor) },
    // The row of a file that failed gives the reasons, so that they reach annotations too.
    note: status === 'fail' ? undefined : reason,
  }));
