import picocolors from 'picocolors';
import type { Report, Sections } from '../../core/report.ts';
import { formatCount, printable } from '../../core/text.ts';
import { outlineInapplicable, outlinePart } from '../outline.ts';
import type { RenderOptions, Reporter } from '../reporter.ts';
import { columnsOf, OUTCOMES, type Row, type Section, type Style, type Table } from '../section.ts';
import { SECTION_IDS, SECTIONS, type Parts } from '../sections/registry.ts';
import { findingBlocks } from './findings.ts';
import { adviceLines, columns, INDENT, paintOutcome, statusWord } from './style.ts';
import { verdictLine } from './verdict-line.ts';

/** How many rows of a table are listed beside those that need attention. */
const MOST_UNTROUBLED = { quiet: 0, normal: 50, verbose: Infinity };
/** A long run of skipped rows says the same thing over and over. In a dry run they are the plan, and no trouble. */
const MOST_SKIPPED = { quiet: 20, normal: 20, verbose: Infinity };

/** Gives a report's text part by part, as a run ends each of them. */
export class ConsoleReport {
  readonly #style: Style;
  /** How many findings and notes each part had when it was given. */
  readonly #given = new Map<keyof Parts, number>();

  constructor({ color, detail }: RenderOptions) {
    this.#style = { colors: picocolors.createColors(color), detail };
  }

  /** The text of the parts that are new. A later part can add to an earlier one, which then comes again. */
  next(sections: Sections): string {
    const blocks = SECTION_IDS.flatMap((id) => {
      const part = sections[id];
      const count = part && 'notes' in part && 'findings' in part ? part.findings.length + part.notes.length : 0;
      if (!part || count <= (this.#given.get(id) ?? -1)) return [];
      this.#given.set(id, count);
      return blocksOf(id, part, this.#style);
    });
    return textOf(blocks);
  }

  /** All that is left. A subcommand has one part, whose own last line is the verdict. */
  end(report: Report): string {
    const style = this.#style;
    const errors = (report.errors ?? []).flatMap((error) => error.split('\n'));
    const text =
      this.next(report) +
      textOf([
        ...outlineInapplicable(report).flatMap((section) => outlineBlocks(section, style)),
        errors.map((line) => `${style.colors.red('error')}: ${printable(line)}`),
      ]);
    return report.tier1 || report.errors ? `${text}${verdictLine(report, style)}\n` : text.slice(0, -1);
  }
}

export const renderConsole: Reporter = (report, options) => new ConsoleReport(options).end(report);

const textOf = (blocks: readonly (readonly string[])[]): string =>
  blocks.map((lines) => (lines.length > 0 ? `${lines.join('\n')}\n\n` : '')).join('');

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
