import stringWidth from 'fast-string-width';
import type { FileFix, Finding } from '../../core/lint-report.ts';
import { groupBy } from '../../core/lists.ts';
import { formatCount, printable } from '../../core/text.ts';
import { formatLocation } from '../../source/location.ts';
import { diffLines, groupRepeats, splitExcerpt, type Repeats } from '../findings.ts';
import type { Section, Style } from '../section.ts';

/** A block of lines for each fix, each file and each group of repeats. */
export function findingBlocks({ findings: listed = [], fixes = [] }: Section, style: Style): string[][] {
  const { shown, groups } = groupRepeats(listed, style.detail);
  const files = groupBy(shown, ({ file }) => file);
  return [
    ...fixes.map((fix) => fixLines(fix, style)),
    // Files with a CRITICAL finding come last, beside the summary, where a long report does not scroll them away.
    ...[false, true].flatMap((critical) => {
      const belongs = (findings: readonly Finding[]) =>
        findings.some(({ severity }) => severity === 'critical') === critical;
      return [
        ...[...files.values()].filter(belongs).map((findings) => findings.flatMap((each) => findingLines(each, style))),
        ...groups.filter(({ findings }) => belongs(findings)).map((group) => repeatLines(group, style)),
      ];
    }),
  ];
}

const painterOf = ({ severity }: Pick<Finding, 'severity'>, { colors }: Style) =>
  ({ critical: colors.red, warning: colors.yellow, info: colors.blue })[severity];

function findingLines(finding: Finding, style: Style): string[] {
  const { colors, detail } = style;
  const paint = painterOf(finding, style);
  const place = colors.bold(printable(formatLocation(finding)));
  const excerpt = detail === 'quiet' ? undefined : splitExcerpt(finding);
  const more = finding.endLine > finding.line ? colors.dim(` to line ${finding.endLine}`) : '';
  const gutter = (text: string) => colors.dim(`  ${text.padStart(4)} | `);
  return [
    `${place} ${paint(finding.severity.toUpperCase())} ${printable(finding.message)} ${colors.dim(`[${finding.rule}]`)}`,
    ...(finding.doubt ? [`  ${colors.cyan('doubt')}: ${printable(finding.doubt)}`] : []),
    `  ${colors.cyan('help')}: ${printable(finding.help)}`,
    ...(excerpt
      ? [
          `${gutter(String(finding.line))}${excerpt.before}${excerpt.marked}${excerpt.after}`,
          `${gutter(' '.repeat(String(finding.line).length))}${' '.repeat(stringWidth(excerpt.before))}${paint('^'.repeat(stringWidth(excerpt.marked) || 1))}${more}`,
        ]
      : []),
  ];
}

const repeatLines = (group: Repeats, style: Style): string[] => [
  `${formatCount(group.findings.length)} more ${painterOf(group, style)(group.severity.toUpperCase())} [${group.rule}]; --verbose lists them`,
  ...group.places.map((place) => style.colors.dim(`  ${printable(place)}`)),
];

function fixLines({ file, rules, diff, written }: FileFix, { colors, detail }: Style): string[] {
  const paint = (line: string) => (line[0] === '+' ? colors.green(line) : line[0] === '-' ? colors.red(line) : line);
  return [
    `${colors.green(written ? 'FIXED' : 'WOULD FIX')} ${printable(file)} [${[...new Set(rules)].join(', ')}]`,
    ...(written && detail !== 'verbose' ? [] : diffLines(diff).map(paint)),
  ];
}
