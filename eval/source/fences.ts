import type { Span } from './data.ts';
import type { SourceFile } from './source-file.ts';

/** Why the host finds no front matter in a file that was meant to have some. */
export type MissedFence = 'text-before' | 'malformed' | 'code' | 'unopened' | 'unclosed' | 'line-ends';

export type Fences =
  | {
      /** The text between the fences. */
      readonly span: Span;
      readonly bodyStart: number;
      /** `loose` is the author's fence, but not alone on its line. `early` is a `---` that was not meant as a fence. */
      readonly closing: 'own-line' | 'loose' | 'early';
    }
  | { readonly missed: MissedFence; readonly offset: number };

const FIELD_NEXT = /^\s*(?:#.*\n\s*)*["']?[A-Za-z][\w-]*["']?[ \t]*[:=]/;
const NAMING_FIELD = /^[ \t]*(?:name|description)[ \t]*[:=]/m;
/** How far into a file a misplaced opening fence is looked for. */
const HEAD_LENGTH = 4096;

/** Finds front matter as the host does: it opens on the first line, and ends at the next `---`, even inside a line. */
export function findFences(file: SourceFile): Fences | undefined {
  const { text } = file;
  const start = /^---[^\S\n]*\n/.exec(text)?.[0].length;
  if (start === undefined) return findMissedOpening(text.slice(0, HEAD_LENGTH));
  if (!file.raw.includes('\n')) return { missed: 'line-ends', offset: 0 };

  const end = text.indexOf('---', start);
  if (end < 0) {
    // A body may open with a rule.
    return FIELD_NEXT.test(text.slice(start, HEAD_LENGTH)) ? { missed: 'unclosed', offset: 0 } : undefined;
  }
  const lineEnd = text.indexOf('\n', end) + 1 || text.length;
  const before = text.slice(text.lastIndexOf('\n', end) + 1, end);
  const after = text.slice(end + 3, lineEnd).trim();
  const span = { start, end };
  const bodyStart = after === '' ? lineEnd : end + 3;
  if (before === '' && after === '') return { span, bodyStart, closing: 'own-line' };
  const inText = before.trim() !== '' && /[^-]/.test(after);
  const early = inText || fieldsGoOn(text.slice(lineEnd, lineEnd + HEAD_LENGTH));
  return { span, bodyStart, closing: early ? 'early' : 'loose' };
}

/** Where the body of a Markdown file starts, without reading its fields. */
export function bodyStartOf(file: SourceFile): number {
  const fences = findFences(file);
  return fences && 'bodyStart' in fences ? fences.bodyStart : 0;
}

/** Whether these lines are the rest of the front matter, up to its real fence. */
function fieldsGoOn(rest: string): boolean {
  const lines = rest.split('\n');
  const fence = lines.findIndex((line) => line.trimEnd() === '---');
  const between = lines.slice(0, fence).filter((line) => !/^(?:\s*$|#)/.test(line));
  if (fence <= 0) return fence === 0;
  return between.length > 0 && between.every((line) => /^(?:\s|[a-z][\w-]*:)/.test(line));
}

function findMissedOpening(head: string): Fences | undefined {
  if (/^---[ \t]*(?:js|javascript|coffee|coffeescript|cson)[ \t]*\n/i.test(head)) return { missed: 'code', offset: 0 };
  const fence = /^(?:[-–—]{2,}.*|[–—]|\+{3})[ \t]*\n/.exec(head)?.[0];
  if (fence !== undefined) {
    const meant = /^---[ \t]*(?:[a-z]+\s*$|[a-z][\w-]*:)/i.test(fence) || startsWithFields(head.slice(fence.length));
    return meant ? { missed: 'malformed', offset: 0 } : undefined;
  }
  if (/^(?:name|description):/.test(head)) return { missed: 'unopened', offset: 0 };

  const late = /---[ \t]*\n/.exec(head);
  if (!late) return undefined;
  const before = head.slice(0, late.index);
  const rest = head.slice(late.index + late[0].length);
  const blank = (text: string) => /^[\s\u200b]*$/.test(text);
  // Notes, a title or a code fence round the whole file; after prose, the block is an example.
  const preamble = blank(before.replace(/^\s*```\w*\n|<!--[^]*?-->|^(?:#|\/\/).*/g, '').replace(/^#.*/gm, ''));
  const meant = blank(before) ? FIELD_NEXT.test(rest) : preamble && startsWithFields(rest);
  return meant ? { missed: 'text-before', offset: late.index } : undefined;
}

const startsWithFields = (text: string): boolean =>
  FIELD_NEXT.test(text) && NAMING_FIELD.test(text.split(/^(?:---|\+{3})/m, 1)[0] ?? '');
