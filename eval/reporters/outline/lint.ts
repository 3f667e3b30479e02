import type { Finding, LintReport } from '../../core/lint-report.ts';
import { formatLocation, topOf } from '../../source/location.ts';
import { countFindings, describeFixes, listChecked } from '../lint-summary.ts';
import type { Row, Section } from './section.ts';

export function outlineLint(report: LintReport): Section {
  const skipped = report.skipped.map(({ file, reason }): Row => ({
    name: file,
    status: 'skipped',
    note: reason,
    at: topOf(file),
  }));
  const fixes = (report.fixes ?? []).map(({ file, rules, written }) => ({
    name: file,
    note: `${written ? 'fixed' : 'would fix'} ${[...new Set(rules)].join(', ')}`,
  }));
  return {
    id: 'tier1',
    title: 'Tier 1: lint',
    outcome: report.verdict,
    summary: countFindings(report),
    facts: [listChecked(report), ...describeFixes(report), ...report.notes],
    problems: [],
    tables: [
      { title: 'Findings', subject: 'Place', rows: report.findings.map(findingRow) },
      { title: 'Not checked', subject: 'File', rows: skipped },
      { title: 'Fixes', subject: 'File', rows: fixes },
    ],
    rules: report.rules,
  };
}

const findingRow = (finding: Finding): Row => ({
  name: formatLocation(finding),
  status: finding.severity,
  rule: finding.rule,
  note: finding.message,
  details: [`help: ${finding.help}${finding.fixable ? ' (--fix does this)' : ''}`],
  at: finding,
  fingerprint: finding.fingerprint,
});
