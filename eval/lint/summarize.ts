import type { Finding, LintReport, Severity } from '../core/lint-report.ts';
import { RULES } from './rules/index.ts';

/** The verdict on some findings, with their counts and the rules that they name. `skipped` counts what was not checked. */
export function summarize(
  findings: readonly Finding[],
  skipped: number,
): Pick<LintReport, 'verdict' | 'findings' | 'counts' | 'rules'> {
  const count = (wanted: Severity) => findings.filter(({ severity }) => severity === wanted).length;
  const counts = { critical: count('critical'), warning: count('warning'), info: count('info') };
  const used = new Set(findings.map(({ rule }) => rule));
  return {
    verdict: counts.critical > 0 ? 'fail' : skipped > 0 ? 'incomplete' : counts.warning > 0 ? 'warn' : 'pass',
    findings,
    counts,
    rules: Object.fromEntries(
      RULES.filter(({ id }) => used.has(id)).map(({ id, severity, why }) => [id, { severity, why }]),
    ),
  };
}
