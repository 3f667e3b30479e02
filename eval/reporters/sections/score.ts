import type { ScoreReport } from '../../core/judge-reports.ts';
import { topOf } from '../../source/location.ts';
import { formatScore } from '../figures.ts';
import type { Row, SectionModule } from '../section.ts';
import { describeDimension, helpWithCap, outlineJudgeRun } from './judge-run.ts';

export const score: SectionModule<ScoreReport> = {
  outline(report) {
    const failed = report.status === 'fail';
    const file: Row = {
      name: report.file,
      status: report.status,
      rule: 'low-score',
      at: topOf(report.file),
      figures: { Rubric: report.rubric, Score: formatScore(report.score), Threshold: formatScore(report.threshold) },
      note: report.reason ?? report.failures.join('; '),
      details: failed ? report.dimensions.map((each) => describeDimension(each)) : [],
    };
    const dimensions = report.dimensions.map(({ id, name, score: level, weight, floor, reason }) => ({
      name: `${id} ${name}`,
      figures: { Score: formatScore(level), Weight: formatScore(weight), Floor: formatScore(floor) },
      // The row of a file that failed gives the reasons, so that they reach annotations too.
      note: failed ? undefined : reason,
    }));
    return {
      ...outlineJudgeRun(report),
      help: helpWithCap(report),
      title: 'Judge score',
      summary:
        report.score === null ? 'not scored' : `${formatScore(report.score)} against ${formatScore(report.threshold)}`,
      tables: [
        { title: 'Score', subject: 'File', rows: [file] },
        { title: 'Dimensions', subject: 'Dimension', rows: dimensions },
      ],
      rules: {
        'low-score': { severity: 'critical', why: "The file misses the rubric's threshold or a dimension's floor." },
      },
    };
  },
};
