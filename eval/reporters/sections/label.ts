import type { GraderAgreement, LabelReport } from '../../core/judge-reports.ts';
import { formatCount, quote, truncate } from '../../core/text.ts';
import type { Row, SectionModule } from '../section.ts';
import { verdictFigures } from './agreement.ts';

export const label: SectionModule<LabelReport> = {
  outline: ({ verdict, dryRun, labelled, files, left, graders, warnings }) => ({
    title: 'Judge label',
    outcome: dryRun ? 'dry-run' : verdict,
    summary: `${formatCount(labelled)} labelled, ${formatCount(left.length)} left`,
    facts: files.map((file) => `Wrote ${file}`),
    warnings,
    help: [
      left.length > 0 && 'for the rest, run this again in a terminal, or give --answers FILE',
      !graders && labelled > 0 && 'check the samples with skillgate scan-pii, and then run: skillgate judge accept',
      verdict === 'fail' && "sharpen the grader's criteria, or give claude plugin eval a stronger --judge-model",
    ].filter((step) => step !== false),
    tables: [
      {
        title: 'To label',
        subject: 'Id',
        rows: dryRun ? left.map(({ id, output }) => ({ name: id, note: quote(output) })) : [],
      },
      { title: 'Graders, with 95% intervals', subject: 'Grader', rows: graders?.map(graderRow) ?? [] },
    ],
    rules: {
      'grader-disagreement': { severity: 'critical', why: "The grader's votes do not agree with your verdicts." },
    },
  }),
};

const graderRow = (each: GraderAgreement): Row => ({
  name:
    each.grader === null ? 'all graders' : `${each.grader}: ${truncate(each.criteria?.replace(/\s+/g, ' ') ?? '', 40)}`,
  status: each.status,
  rule: 'grader-disagreement',
  figures: { Verdicts: formatCount(each.count), ...verdictFigures(each) },
  note: each.reason,
  details: each.mistakes.map(
    ({ id, passed, votes, evidence }) =>
      `${id}: false ${passed ? 'pass' : 'fail'}, by ${votes.filter((vote) => vote === passed).length} of ${votes.length} votes: ${evidence}`,
  ),
  explained: true,
});
