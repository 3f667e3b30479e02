import picocolors from 'picocolors';
import { formatCount, printable } from '../../core/text.ts';
import { outlinePart } from '../outline.ts';
import type { Reporter } from '../reporter.ts';
import { columnsOf, OUTCOMES, type Row, type Section, type Style, type Table } from '../section.ts';
import { SECTION_IDS, SECTIONS, type Parts } from '../sections/registry.ts';
import { findingBlocks } from './findings.ts';
import { adviceLines, columns, INDENT, paintOutcome, statusWord } from './style.ts';

/** How many rows of a table are listed beside those that need attention. */
const MOST_UNTROUBLED = { quiet: 0, normal: 50, verbose: Infinity };
/** A long run of skipped rows says the same thing over and over. In a dry run they are the plan, and no trouble. */
const MOST_SKIPPED = { quiet: 20, normal: 20, verbose: Infinity };

export const renderConsole: Reporter = (report, { color, detail }) => {
  const style = { colors: picocolors.createColors(color), detail };
  const errors = (report.errors ?? []).flatMap((error) => error.split('\n'));
  const blocks = [
    ...SECTION_IDS.flatMap((id) => (report[id] ? blocksOf(id, report[id], style) : [])),
    errors.map((line) => `${style.colors.red('error')}: ${printable(line)}`),
  ];
  return `${blocks.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n')}\n`;
};

function blocksOf<Id extends keyof Parts>(id: Id, part: Parts[Id], style: Style): string[][] {
  const section = outlinePart(id, part, style.detail);
  const own = SECTIONS[id].console?.(part, style, section);
  return [...findingBlocks(section, style), ...(own ? [own] : outlineBlocks(section, style))];
}

function outlineBlocks(section: Section, style: Style): string[][] {
  const { title, outcome, summary, facts = [], tables = [] } = section;
  return [
    ...tables.map((table) => tableLines(table, outcome === 'dry-run', style)),
    [
      ...facts.map(printable),
      ...adviceLines(section, style),
      paintOutcome(outcome, printable(`${title}: ${OUTCOMES[outcome]} (${summary})`), style),
    ],
  ];
}

function tableLines(table: Table, isDryRun: boolean, style: Style): string[] {
  const isTrouble = ({ status }: Row) => status !== undefined && status !== 'pass';
  let room = MOST_UNTROUBLED[style.detail];
  let roomToSkip = (isDryRun ? MOST_UNTROUBLED : MOST_SKIPPED)[style.detail];
  const rows = table.rows.filter((row) => (row.status === 'skipped' ? roomToSkip-- > 0 : isTrouble(row) || room-- > 0));
  const left = table.rows.length - rows.length;
  if (rows.length === 0) return [];
  const headings = columnsOf(table);
  const [head = '', ...lines] = columns([
    [table.title, ...headings],
    ...rows.map(({ name, figures, note = '' }) => [name, ...headings.map((each) => figures?.[each] ?? ''), note]),
  ]);
  return [
    INDENT + style.colors.bold(head),
    ...rows.flatMap((row, i) => {
      const { status, details = [] } = row;
      const explained = style.detail === 'verbose' || row.explained || (isTrouble(row) && status !== 'skipped');
      return [
        `${status ? `${statusWord(status, style, isDryRun)} ` : INDENT}${lines[i]}`,
        ...(explained ? details.map((detail) => `${INDENT}  ${printable(detail)}`) : []),
      ];
    }),
    ...(left > 0 ? [`${INDENT}and ${formatCount(left)} more; --verbose lists them`] : []),
  ];
}
