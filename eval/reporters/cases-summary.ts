import { STUB_JUDGE, type CaseListReport, type CaseResult, type CasesReport } from '../core/cases-report.ts';
import { formatCount, plural } from '../core/text.ts';
import { formatTally } from './figures.ts';

/** Rounds down, so that one failure in thousands never reads as 100%. */
export const formatRate = (rate: number | null): string =>
  rate === null ? '-' : `${Math.floor(rate * 1000 + 1e-9) / 10}%`;

export const formatDuration = (ms: number): string =>
  ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;

export const judgeNoteOf = ({ judge, score }: CaseResult): string | undefined =>
  judge && `judge: ${judge}${score === undefined ? '' : `, score ${score.toFixed(2)}`}`;

const hasUngated = (results: readonly CaseResult[]): boolean => results.some(({ severity }) => severity !== 'critical');

/** Says so when the rate is not that of all the cases beside it. */
export const rateHeadingOf = ({ results }: CasesReport): string =>
  hasUngated(results) ? 'Pass rate (critical)' : 'Pass rate';

export function summarizeCases({ counts, passRate, minPassRate, results }: CasesReport): string {
  const stubbed = results.filter(({ judge }) => judge === STUB_JUDGE).length;
  return [
    formatTally(counts),
    ...(passRate === null
      ? []
      : [
          `pass rate ${formatRate(passRate)}${hasUngated(results) ? ' of the critical checks' : ''}, gate ${formatRate(minPassRate)}`,
        ]),
    ...(stubbed > 0 ? [`${formatCount(stubbed)} judged by the ${STUB_JUDGE}, not by a model`] : []),
  ].join('; ');
}

export function summarizeCaseList({ suites, uncovered }: CaseListReport): string {
  const cases = suites.reduce((sum, suite) => sum + suite.cases.length, 0);
  const lacking = uncovered.length > 0 ? `; ${formatCount(uncovered.length)} with no suite` : '';
  return `${plural(cases, 'valid case')} in ${plural(suites.length, 'suite')}, not run${lacking}`;
}
