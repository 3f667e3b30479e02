import type { Finding, LintReport, Severity } from '../core/lint-report.ts';
import { RULES } from './rules/index.ts';

/**
 * The verdict on some findings, with their counts and the rules that they name. `skipped` counts what was not checked.
 * `repeats` are listed in another part of the report, and still count for the verdict.
 */
export function summarize(
  found: readonly Finding[],
  skipped: number,
  repeats: ReadonlySet<Finding> = new Set(),
): Pick<LintReport, 'verdict' | 'findings' | 'counts' | 'rules' | 'listedElsewhere'> {
  const findings = found.filter((finding) => !repeats.has(finding));
  const has = (wanted: Severity) => found.some(({ severity }) => severity === wanted);
  const count = (wanted: Severity) => findings.filter(({ severity }) => severity === wanted).length;
  const counts = { critical: count('critical'), warning: count('warning'), info: count('info') };
  const used = new Set(findings.map(({ rule }) => rule));
  return {
    verdict: has('critical') ? 'fail' : skipped > 0 ? 'incomplete' : has('warning') ? 'warn' : 'pass',
    findings,
    counts,
    ...(findings.length < found.length && { listedElsewhere: found.length - findings.length }),
    rules: Object.fromEntries(
      RULES.filter(({ id }) => used.has(id)).map(({ id, severity, why }) => [id, { severity, why }]),
    ),
  };
}
