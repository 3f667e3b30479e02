import { plural, printable, truncate } from '../core/text.ts';
import { groupRepeats } from './findings.ts';
import { outline } from './outline.ts';
import { columnsOf, OUTCOMES, remarksOf, tablesOf, worstFirst, type Row, type Section, type Table } from './section.ts';
import type { Detail, Reporter } from './reporter.ts';

/** Shared among the tables. GitHub takes 65,536 characters in a comment, and 1 MiB in a job summary. */
const TABLE_CHARACTERS = 50_000;
const TEXT_CHARACTERS = 500;

const MARKS: Record<Section['outcome'], string> = {
  pass: '✅',
  warn: '⚠️',
  fail: '❌',
  incomplete: '⛔',
  'dry-run': '⏸️',
  skipped: '⏸️',
  inapplicable: '⏸️',
};

export const renderMarkdown: Reporter = (report, { detail }) => {
  const { outcome, headline, sections } = outline(report, detail);
  const tables = sections.flatMap((section) => groupedTablesOf(section, detail));
  const room = detail === 'verbose' ? Infinity : TABLE_CHARACTERS / tables.length;
  const blocks = [
    `## ${MARKS[outcome]} skillgate: ${headline}`,
    `Exit code ${report.exitCode}.`,
    ...sections.flatMap((section) => [
      `### ${section.title}`,
      `**${OUTCOMES[section.outcome]}**: ${section.summary}`,
      ...(section.problems ?? []).map(
        ({ status, note = '' }) => `> **${status.toUpperCase()}** ${note.split('\n').map(escape).join('<br>')}`,
      ),
      remarksOf(section)
        .map((fact) => `- ${escape(fact)}`)
        .join('\n'),
      ...groupedTablesOf(section, detail).flatMap((table) => tableBlocks(table, room, detail)),
    ]),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
};

function groupedTablesOf(section: Section, detail: Detail): Table[] {
  const { shown, groups } = groupRepeats(section.findings ?? [], detail);
  const rows = groups.map(({ rule, severity, findings, places }) => ({
    name: rule,
    status: severity,
    note: `${plural(findings.length, 'more place')}: ${places.join(', ')}`,
  }));
  const tables = [{ title: 'Repeats', subject: 'Rule', rows }, ...(section.tables ?? [])];
  return tablesOf({ ...section, findings: shown, tables });
}

function tableBlocks(table: Table, room: number, detail: Detail): string[] {
  const columns = columnsOf(table);
  const hasStatus = table.rows.some(({ status }) => status);
  const line = (status: string, cells: readonly string[]) =>
    `| ${[...(hasStatus ? [status] : []), ...cells].join(' | ')} |`;
  const lines = [
    line('Result', [table.subject, ...columns, 'Notes']),
    line('---', ['---', ...columns.map(() => '--:'), '---']),
  ];
  let left = table.rows.length;
  for (const row of worstFirst(table.rows)) {
    const figures = columns.map((column) => escape(row.figures?.[column] ?? ''));
    const text = line(row.status?.toUpperCase() ?? '', [escape(row.name), ...figures, notesOf(row, detail)]);
    room -= text.length + 1;
    if (room < 0) break;
    lines.push(text);
    left--;
  }
  return [
    `#### ${table.title}`,
    lines.join('\n'),
    left > 0 ? `${plural(left, 'more row')} left out; \`--verbose\` lists all.` : '',
  ];
}

function notesOf({ status, note, rule, details = [], fingerprint }: Row, detail: Detail): string {
  const first = [note && escape(note), fingerprint !== undefined && `\`${rule}\``].filter(Boolean).join(' ');
  const explained = detail === 'verbose' || (status !== 'pass' && status !== 'skipped');
  return [first, ...(explained ? details.map(escape) : [])].filter(Boolean).join('<br>');
}

/** Text that stays text. GitHub finds mentions, references and emoji after it reads escapes, so a word joiner breaks those. */
const escape = (text: string): string =>
  printable(truncate(text.trim(), TEXT_CHARACTERS))
    .replace(/[\\`*_[\]|~$#]|:(?=\/\/)|(?<=www)\.|^[-+](?![\d.])|(?<=^\d+)[.)](?!\d)/gi, '\\$&')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replace(/@(?=\w)|#(?=\d)|:(?=[a-z+][\w\\+-]*:)/gi, '$&&#8288;');
