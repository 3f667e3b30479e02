import type { LintReport } from '../../core/lint-report.ts';
import { formatCount, plural, printable } from '../../core/text.ts';
import { formatLocation } from '../../source/location.ts';
import type { Style } from './style.ts';

export function lintLines({ findings, counts, checked, skipped }: LintReport, { colors, detail }: Style): string[] {
  const paint = { critical: colors.red, warning: colors.yellow, info: colors.blue };
  const shown = findings.filter(({ severity }) => severity !== 'info' || detail === 'verbose');
  const inventory = Object.entries(checked)
    .filter(([, count]) => count > 0)
    .map(([kind, count]) =>
      plural(count, kind.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`).slice(0, -1)),
    );
  return [
    ...shown.flatMap((finding) => [
      `${printable(formatLocation(finding))} ${paint[finding.severity](finding.severity.toUpperCase())} ${printable(finding.message)} [${finding.rule}]`,
      `  help: ${printable(finding.help)}`,
    ]),
    ...skipped.map(({ file, reason }) => `${colors.yellow('SKIPPED')} ${printable(`${file}: ${reason}`)}`),
    `Tier 1: ${formatCount(counts.critical)} CRITICAL, ${formatCount(counts.warning)} WARNING`,
    `Checked ${inventory.join(', ')}`,
  ];
}
