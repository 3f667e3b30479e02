import type { FileFix, Finding } from '../../core/lint-report.ts';
import { groupBy } from '../../core/lists.ts';
import { formatCount, printable } from '../../core/text.ts';
import { formatLocation } from '../../source/location.ts';
import { diffLines, splitExcerpt } from '../findings.ts';
import type { Section, Style } from '../section.ts';

/** More repeats than this are folded, and the first few are still shown whole. */
const FOLD_ABOVE = 5;
const SHOWN_OF_FOLD = 3;
const PLACES_OF_FOLD = 5;

/** A block of lines for each fix, each file and each fold. */
export function findingBlocks({ findings: listed = [], fixes = [] }: Section, style: Style): string[][] {
  const folds = style.detail === 'verbose' ? [] : fold(listed);
  const hidden = new Set(folds.flat());
  const files = groupBy(
    listed.filter((finding) => !hidden.has(finding)),
    ({ file }) => file,
  );
  return [
    ...fixes.map((fix) => fixLines(fix, style)),
    // Files with a CRITICAL finding come last, beside the summary, where a long report does not scroll them away.
    ...[false, true].flatMap((critical) => {
      const belongs = (findings: readonly Finding[]) =>
        findings.some(({ severity }) => severity === 'critical') === critical;
      return [
        ...[...files.values()].filter(belongs).map((findings) => findings.flatMap((each) => findingLines(each, style))),
        ...folds.filter(belongs).map((findings) => foldLines(findings, style)),
      ];
    }),
  ];
}

/** The findings to leave out, by kind. CRITICAL ones are of a kind only when they say the very same thing. */
function fold(findings: readonly Finding[]): Finding[][] {
  const kindOf = ({ rule, severity, message }: Finding) => `${rule} ${severity === 'critical' ? message : severity}`;
  return [...groupBy(findings, kindOf).values()]
    .filter((kind) => kind.length > FOLD_ABOVE)
    .map((kind) => kind.slice(SHOWN_OF_FOLD));
}

const painterOf = ({ severity }: Finding, { colors }: Style) =>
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
          `${gutter(' '.repeat(String(finding.line).length))}${' '.repeat(widthOf(excerpt.before))}${paint('^'.repeat(widthOf(excerpt.marked) || 1))}${more}`,
        ]
      : []),
  ];
}

const WIDE =
  /[\p{Emoji_Presentation}\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60\u{20000}-\u{3fffd}]/gu;

/** How wide the text is on a terminal. Plain ASCII skips the Unicode tables, which are slow to compile. */
const widthOf = (text: string): number =>
  /^[ -~]*$/.test(text) ? text.length : [...text.replace(/[\p{Mn}\p{Cf}]/gu, '').replace(WIDE, '  ')].length;

function foldLines(findings: readonly Finding[], style: Style): string[] {
  const [first] = findings;
  if (!first) return [];
  const severity = painterOf(first, style)(first.severity.toUpperCase());
  const places = findings.slice(0, PLACES_OF_FOLD).map((finding) => printable(formatLocation(finding)));
  return [
    `${formatCount(findings.length)} more ${severity} [${first.rule}]; --verbose lists them`,
    ...[...places, ...(findings.length > PLACES_OF_FOLD ? ['…'] : [])].map((place) => style.colors.dim(`  ${place}`)),
  ];
}

function fixLines({ file, rules, diff, written }: FileFix, { colors, detail }: Style): string[] {
  const paint = (line: string) => (line[0] === '+' ? colors.green(line) : line[0] === '-' ? colors.red(line) : line);
  return [
    `${colors.green(written ? 'FIXED' : 'WOULD FIX')} ${printable(file)} [${[...new Set(rules)].join(', ')}]`,
    ...(written && detail !== 'verbose' ? [] : diffLines(diff).map(paint)),
  ];
}
