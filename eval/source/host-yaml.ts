import { countWhile } from '../core/lists.ts';
import type { Span } from './data.ts';
import type { Edit } from './edit.ts';
import type { Parsed } from './parsed.ts';
import { sourceOf, type SourceFile } from './source-file.ts';
import { parseYaml, parseYamlText, type YamlProblem } from './yaml.ts';

/** A value that the host wraps in quotes, or tabs that it turns into spaces. */
export interface Repair extends Edit {
  /** The field whose value this is. */
  readonly key?: string;
}

export interface HostYaml extends Parsed {
  /** None for valid YAML. */
  readonly repairs: readonly Repair[];
  /** What was wrong before the repairs. */
  readonly rejection?: YamlProblem;
}

/**
 * Parses front matter as the host does. When that fails, the host quotes every top-level value that holds a special
 * character, whether or not it was at fault, and tries once more. test/e2e/front-matter.test.ts checks this account.
 */
export function parseHostYaml(file: SourceFile, span: Span): HostYaml | YamlProblem {
  const strict = parseYaml(file, span);
  if (!('message' in strict)) return { ...strict, repairs: [] };
  if (strict.overLimit) return strict;

  let repaired: HostYaml | YamlProblem = strict;
  for (const repairs of planAttempts(file, [...findRepairs(file, span)])) {
    if (repairs.length > 0) repaired = parseRepaired(file, span, repairs);
    if (!('message' in repaired)) return { ...repaired, rejection: strict };
    if (repaired.overLimit) return repaired;
  }
  return strict;
}

/** Values that YAML could mean otherwise: comments, anchors, tags, aliases, block headers, quotes and open lists. */
const AMBIGUOUS = /(?:^|\s)#|^[&!|>"']|^\*[\w-]+\s*$|^\[(?!.*\]\s*$)/;

/** With CRLF line ends the host is warier: it tries the tabs alone, and quotes nothing if one value is ambiguous. */
function planAttempts(file: SourceFile, repairs: Repair[]): Repair[][] {
  if (!file.raw.startsWith('\r\n', file.text.indexOf('\n'))) return [repairs];
  const tabs = repairs.filter(({ key }) => key === undefined);
  return repairs.some(({ start, end }) => AMBIGUOUS.test(file.text.slice(start, end))) ? [tabs] : [tabs, repairs];
}

function parseRepaired(file: SourceFile, span: Span, repairs: readonly Repair[]): HostYaml | YamlProblem {
  let text = '';
  let from = span.start;
  const moved: Moved[] = [];
  for (const repair of repairs) {
    moved.push({ ...repair, newStart: span.start + text.length + repair.start - from });
    text += file.text.slice(from, repair.start) + repair.text;
    from = repair.end;
  }
  text += file.text.slice(from, span.end);
  const repaired = parseYamlText(file, text, (offset) => offsetBefore(moved, span.start + offset));
  return 'message' in repaired ? repaired : { ...repaired, repairs };
}

function* findRepairs(file: SourceFile, span: Span): Generator<Repair> {
  let start = span.start;
  for (const line of file.text.slice(span.start, span.end).split('\n')) {
    const tabs = /^\t*/.exec(line)?.[0].length ?? 0;
    if (tabs > 0) yield { start, end: start + tabs, text: '  '.repeat(tabs) };
    const [, key, value] = /^([A-Za-z_-]+):\s+(\S.*)$/.exec(line) ?? [];
    if (key !== undefined && value !== undefined && needsQuotes(value)) {
      const end = start + line.length;
      yield { start: end - value.length, end, text: JSON.stringify(value), key };
    }
    start += line.length + 1;
  }
}

function needsQuotes(value: string): boolean {
  if (!/[{}[\]*&#!|>%@`]|: /.test(value) || /^(["']).*\1\s*$/.test(value)) return false;
  if (!/^["'[]/.test(value)) return true;
  if (value.startsWith('[') && !value.includes(']')) return true;
  // A list or a quoted string that is valid by itself stays.
  return 'message' in parseYaml(sourceOf('', `key: ${value}`));
}

type Moved = Repair & { readonly newStart: number };

/** Where an offset in the repaired text was before the repairs. */
function offsetBefore(repairs: readonly Moved[], offset: number): number {
  const last = repairs[countWhile(repairs, ({ newStart }) => newStart < offset) - 1];
  if (!last) return offset;
  const within = offset - last.newStart;
  return within < last.text.length ? Math.min(last.start + within, last.end) : last.end + within - last.text.length;
}
