import { DiagnosticSeverity, type Diagnostic, type Position, type Range } from 'vscode-languageserver';
import type { Finding, Range as FindingRange, Skipped } from '../core/lint-report.ts';
import { showExamples } from '../lint/reference.ts';
import { findRule } from '../lint/rules/index.ts';
import { offsetsOf, rangeOf } from '../source/location.ts';
import { oncePerFile, type SourceFile } from '../source/source-file.ts';

const SEVERITIES = {
  critical: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
} as const;

/** An editor ends a line at a lone carriage return too. */
const withEditorsLines = oncePerFile((file) => ({ ...file, text: file.text.replaceAll('\r', '\n') }));

/** Both count UTF-16 units. `text` is the editor's, whose first line may start with a byte-order mark. */
export function toRange(range: FindingRange, file: SourceFile | undefined, text = ''): Range {
  const { line, column, endLine, endColumn } = file
    ? rangeOf(withEditorsLines(file), ...offsetsOf(file, range))
    : range;
  const position = (row: number, place: number): Position => ({
    line: row - 1,
    character: row === 1 && text.startsWith('\uFEFF') ? place : place - 1,
  });
  return { start: position(line, column), end: position(endLine, endColumn) };
}

export function toDiagnostic(finding: Finding, file: SourceFile | undefined, text?: string): Diagnostic {
  const { rule, severity, message, doubt, help } = finding;
  const range = toRange(finding, file, text);
  return {
    range,
    severity: SEVERITIES[severity],
    source: 'skillgate',
    code: rule,
    message: `${message}${doubt ? `\ndoubt: ${doubt}` : ''}\nhelp: ${help}`,
  };
}

const notice = (severity: DiagnosticSeverity, message: string, line = 0, character = 0): Diagnostic => ({
  range: { start: { line, character }, end: { line, character } },
  severity,
  source: 'skillgate',
  message,
});

export const skippedNotice = ({ reason }: Skipped): Diagnostic =>
  notice(DiagnosticSeverity.Information, `not fully checked: ${reason}`);

/** Why a root could not be checked: on each line that the error names, and atop each other open file. */
export function failureNotices(error: string, openFiles: Iterable<string>): { file: string; diagnostic: Diagnostic }[] {
  const placed = [...error.matchAll(/^(\S+\.json):(\d+):(\d+): (.*)/gm)].map(([, file = '', line, column, cause]) => ({
    file,
    diagnostic: notice(DiagnosticSeverity.Error, `${cause}`, Number(line) - 1, Number(column) - 1),
  }));
  const diagnostic = notice(DiagnosticSeverity.Error, `nothing is checked until this is mended: ${error}`);
  const others = [...openFiles].filter((path) => !placed.some(({ file }) => file === path));
  return [...placed, ...others.map((file) => ({ file, diagnostic }))];
}

const compare = (a: Position, b: Position): number => a.line - b.line || a.character - b.character;

/** An empty range, such as that of a finding about a whole file, stands for its line. */
export function meets(own: Range, other: Range): boolean {
  if (compare(own.start, own.end) === 0) return other.start.line <= own.start.line && own.start.line <= other.end.line;
  return compare(own.start, other.end) <= 0 && compare(other.start, own.end) <= 0;
}

/** What `skillgate rules ID` prints, in Markdown. Emacs shows only the first line at the cursor, so that has the reason. */
export function explain(findings: readonly Finding[]): string {
  const texts = [...new Set(findings.map(({ rule }) => rule))].map((id) => {
    const rule = findRule(id);
    return `**${id}**: ${rule.why}\n\n~~~text\n${showExamples(rule)}\n~~~`;
  });
  return texts.join('\n\n---\n\n');
}
