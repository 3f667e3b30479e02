// Tells prose from code in Markdown. Rules find their candidates by pattern and ask only about those, so most files
// are never scanned; a full parser would take longer than all the rules together.
import { countWhile } from '../core/lists.ts';
import type { Span } from './data.ts';
import type { SourceFile } from './source-file.ts';

export interface Region extends Span {
  readonly kind: 'fence' | 'code-span' | 'comment' | 'indented';
  /** The first word after an opening fence, in lower case. */
  readonly language?: string;
}

/** A fence may sit in a list item or a quotation. */
const FENCE = /^[ \t>]{0,40}(?:[-*+] |\d{1,9}[.)] )?(`{3,}(?=[^`\n]*$)|~{3,})[ \t]*([^\s{]*)/;
const LIST_ITEM = /^\s*([-*+]|\d{1,9}[.)])\s/;

const regionsOf = new WeakMap<SourceFile, Region[]>();

/** The code or comment that holds an offset of the body. Undefined in prose. */
export function regionAt(file: SourceFile, bodyStart: number, offset: number): Region | undefined {
  const regions = regionsOf.get(file) ?? scan(file.text, bodyStart);
  regionsOf.set(file, regions);
  const region = regions[countWhile(regions, ({ end }) => end <= offset)];
  return region && region.start <= offset ? region : undefined;
}

function scan(text: string, from: number): Region[] {
  const regions: Region[] = [];
  const lineEnd = (offset: number) => {
    const end = text.indexOf('\n', offset);
    return end < 0 ? text.length : end;
  };
  let paragraph: number | undefined;
  let inList = false;
  const closeParagraph = (end: number) => {
    if (paragraph !== undefined) scanInline(text.slice(paragraph, end), paragraph, regions);
    paragraph = undefined;
  };
  for (let start = from, end = from; start < text.length; start = end + 1) {
    end = lineEnd(start);
    const line = text.slice(start, end);
    const [, fence, language] = FENCE.exec(line) ?? [];
    if (fence) {
      closeParagraph(start);
      do {
        const next = end + 1;
        end = lineEnd(next);
        const closing = text
          .slice(next, end)
          .replace(/^[ \t>]+/, '')
          .trimEnd();
        if (closing.startsWith(fence) && /^(`+|~+)$/.test(closing)) break;
      } while (end < text.length);
      regions.push({ kind: 'fence', start, end, language: language?.toLowerCase() });
    } else if (line.trimStart().startsWith('<!--')) {
      closeParagraph(start);
      const close = text.indexOf('-->', start);
      end = close < 0 ? text.length : lineEnd(close);
      regions.push({ kind: 'comment', start, end });
    } else if (line.trim() === '') closeParagraph(start);
    else if (paragraph === undefined && !inList && /^( {4}|\t)/.test(line))
      regions.push({ kind: 'indented', start, end });
    else {
      const item = LIST_ITEM.test(line);
      inList = item || (inList && (paragraph !== undefined || /^\s/.test(line)));
      if (item || /^[#|]/.test(line)) closeParagraph(start);
      paragraph ??= start;
    }
  }
  closeParagraph(text.length);
  return regions;
}

/** A code span closes at the next run of exactly as many backticks. */
function scanInline(paragraph: string, base: number, regions: Region[]): void {
  if (!paragraph.includes('`') && !paragraph.includes('<!--')) return;
  const marks = paragraph.match(/`+|<!--|-->/g) ?? [];
  const next = new Map<string, number>();
  const closers = new Int32Array(marks.length);
  for (let i = marks.length - 1; i >= 0; i--) {
    const mark = marks[i] ?? '';
    closers[i] = mark === '-->' ? -1 : (next.get(mark === '<!--' ? '-->' : mark) ?? -1);
    next.set(mark, i);
  }
  let open: { start: number; closer: number } | undefined;
  let end = 0;
  marks.forEach((mark, i) => {
    const start = paragraph.indexOf(mark, end);
    end = start + mark.length;
    const closer = closers[i] ?? -1;
    if (!open && closer >= 0 && paragraph[start - 1] !== '\\') open = { start, closer };
    if (open?.closer !== i) return;
    regions.push({ kind: mark === '-->' ? 'comment' : 'code-span', start: base + open.start, end: base + end });
    open = undefined;
  });
}
