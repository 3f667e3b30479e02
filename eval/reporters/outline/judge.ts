import type {
  Agreement,
  CalibrationReport,
  ModelSummary,
  RecordReport,
  ScaffoldReport,
  ScoreReport,
} from '../../core/judge-reports.ts';
import { formatCount, plural } from '../../core/text.ts';
import { topOf } from '../../source/location.ts';
import {
  describeDimension,
  helpWithCalibration,
  helpWithCap,
  helpWithRecord,
  summarizeRecord,
} from '../judge-summary.ts';
import { dollars, figure, signed, tally } from './figures.ts';
import { outlineJudgeRun } from './judge-run.ts';
import type { Row, Section } from './section.ts';

const RECORD_WORDS = { recorded: 'recorded', current: 'up to date' };

export function outlineRecord(report: RecordReport): Section {
  const facts = [`Record ${report.file}, with ${plural(report.callsPerSample, 'call')} for each sample`];
  const samples = report.samples.map(({ file, expected, score, status, reason }): Row => {
    const saved = status === 'recorded' || status === 'current';
    return {
      name: file,
      status: saved ? 'pass' : status,
      at: topOf(file),
      figures: { Expected: figure(expected), Recorded: figure(score) },
      note: saved ? RECORD_WORDS[status] : reason,
    };
  });
  const relabels = report.relabels.map(({ from, to, status, reason }): Row => ({
    name: from,
    status: ({ renamed: 'pass', planned: 'skipped', error: 'error' } as const)[status],
    note: status === 'renamed' ? `renamed to ${to}` : `not renamed to ${to}: ${reason ?? 'dry run'}`,
  }));
  return {
    ...outlineJudgeRun(report, { facts, help: helpWithRecord(report) }),
    id: 'record',
    title: 'Judge record',
    summary: summarizeRecord(report),
    tables: [
      { title: 'Relabelled', subject: 'Sample', rows: relabels },
      { title: 'Samples', subject: 'Sample', rows: samples },
    ],
    rules: {},
  };
}

const agreementFigures = ({ count, spearman, bias, meanError, spread }: Agreement | ModelSummary) => ({
  Samples: formatCount(count),
  Spearman: figure(spearman),
  Bias: signed(bias),
  'Mean error': figure(meanError),
  Spread: figure(spread),
});

export function outlineCalibration(report: CalibrationReport): Section {
  const rubrics = report.rubrics.map((each): Row => ({
    name: `${each.rubric} (${each.model})`,
    status: each.status,
    rule: 'judge-disagreement',
    at: each.samples[0] && topOf(each.samples[0].file),
    figures: agreementFigures(each),
    note: each.reason,
    details: each.samples.map(
      ({ file, expected, score, reason }) =>
        `${file}: expected ${figure(expected)}, ${score === null ? `not scored (${reason ?? 'skipped'})` : `judged ${figure(score)}`}`,
    ),
  }));
  const models = report.models.map((each) => ({
    name: each.model,
    figures: { ...agreementFigures(each), Tokens: formatCount(each.tokens), Cost: dollars(each.cost) },
  }));
  return {
    ...outlineJudgeRun(report, {
      facts: [`A rubric passes with a Spearman correlation of ${report.threshold} or more`],
      help: helpWithCalibration(report),
      models: report.models.map(({ model }) => model),
    }),
    id: 'calibration',
    title: 'Judge calibration',
    summary: tally(report.rubrics),
    tables: [
      { title: 'Models', subject: 'Model', rows: models },
      { title: 'Rubrics', subject: 'Rubric', rows: rubrics },
    ],
    rules: {
      'judge-disagreement': { severity: 'critical', why: 'The judge does not rank the samples as their labels do.' },
    },
  };
}

export function outlineScore(report: ScoreReport): Section {
  const file: Row = {
    name: report.file,
    status: report.status,
    rule: 'low-score',
    at: topOf(report.file),
    figures: { Rubric: report.rubric, Score: figure(report.score), Threshold: figure(report.threshold) },
    note: report.reason ?? report.failures.join('; '),
    details: report.dimensions.map((each) => describeDimension(each)),
  };
  const dimensions = report.dimensions.map(({ id, name, score, weight, floor }) => ({
    name: `${id} ${name}`,
    figures: { Score: figure(score), Weight: figure(weight), Floor: figure(floor) },
  }));
  return {
    ...outlineJudgeRun(report, { help: helpWithCap(report) }),
    id: 'score',
    title: 'Judge score',
    summary: report.score === null ? 'not scored' : `${figure(report.score)} against ${figure(report.threshold)}`,
    tables: [
      { title: 'Score', subject: 'File', rows: [file] },
      { title: 'Dimensions', subject: 'Dimension', rows: dimensions },
    ],
    rules: {
      'low-score': { severity: 'critical', why: "The file misses the rubric's threshold or a dimension's floor." },
    },
  };
}

export const outlineScaffold = ({ verdict, rubric, files }: ScaffoldReport): Section => ({
  id: 'scaffold',
  title: 'New rubric',
  outcome: verdict,
  summary: `${plural(files.length, 'file')} written`,
  facts: [`Rubric ${rubric}`, ...files.map((file) => `Wrote ${file}`)],
  problems: [],
  tables: [],
  rules: {},
});
