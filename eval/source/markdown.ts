// Markdown as CommonMark reads it, with GitHub's tables. Callers find candidates by pattern and ask only about those,
// so most runs never load the library. A file's blocks are parsed once, and the text of a block when it is asked about.
import type { SyntaxNodeRef } from '@lezer/common';
import type { MarkdownParser } from '@lezer/markdown';
import { countWhile } from '../core/lists.ts';
import { lookUp } from '../core/objects.ts';
import type { Span } from './data.ts';
import { oncePerFile, type SourceFile } from './source-file.ts';

export interface Region extends Span {
  readonly kind: 'fence' | 'code-span' | 'comment' | 'indented';
  /** The first word after an opening fence, in lower case. */
  readonly language?: string;
}

/** `text` is a paragraph or a table's cell. Its `parts`, and a heading's, are filled in on first use. */
type Part = Region | (Span & ({ readonly kind: 'target' } | { readonly kind: 'text' | 'heading'; parts?: Part[] }));

const KINDS: Readonly<Record<string, Part['kind']>> = {
  FencedCode: 'fence',
  CodeBlock: 'indented',
  CommentBlock: 'comment',
  Paragraph: 'text',
  TableCell: 'text',
  InlineCode: 'code-span',
  Comment: 'comment',
  URL: 'target',
};
/** Unclosed marks take quadratic time, so a longer paragraph counts as plain prose. */
const LONGEST_TEXT = 20_000;
/** A model reads on through a tag such as `<example>`, where CommonMark would start a block of raw HTML. */
const TAG_START = /<(?<!\]: <)(?!!--)/g;
/** The library recurses once for each level of quotations and lists, and nobody means this many. */
const DEEP_NESTING = /^(?:[ \t]{0,4}(?:>|[-+*][ \t]|\d{1,9}[.)][ \t])){50}/gm;

let parsers: Readonly<Record<'blocks' | 'inline', MarkdownParser>> | undefined;

function loadParsers(): NonNullable<typeof parsers> {
  // Callers are synchronous, which rules out `import()`. The bundler and vitest both supply `require`.
  const { parser, Table } = require('@lezer/markdown') as typeof import('@lezer/markdown');
  return {
    blocks: parser.configure([Table, { parseInline: [{ name: 'Later', before: 'Escape', parse: ({ end }) => end }] }]),
    inline: parser.configure({ remove: ['Emphasis', 'HTMLBlock'] }),
  };
}

function parse(level: 'blocks' | 'inline', text: string, base: number): Part[] {
  const parts: Part[] = [];
  const enter = ({ name, from, to }: SyntaxNodeRef) => {
    const kind = name.includes('Heading') ? 'heading' : lookUp(KINDS, name);
    if (!kind || (level === 'inline' && (kind === 'text' || kind === 'heading'))) return true;
    if (kind === 'fence') {
      const language = /^[`~]+[ \t]*([^\s{]*)/.exec(text.slice(from, to))?.[1]?.toLowerCase();
      parts.push({ kind, start: base + text.lastIndexOf('\n', from) + 1, end: base + to, language });
    } else parts.push({ kind, start: base + from, end: base + to });
    return false;
  };
  (parsers ??= loadParsers())[level].parse(text).iterate({ enter });
  return parts;
}

const blocksOf = oncePerFile((file, bodyStart: number) => {
  const body = file.text.slice(bodyStart).replace(TAG_START, '(');
  const shallow = body.replace(DEEP_NESTING, (marks) => '.'.repeat(marks.length));
  return parse('blocks', shallow, bodyStart);
});

function holding(parts: readonly Part[], offset: number): Part | undefined {
  const part = parts[countWhile(parts, ({ end }) => end <= offset)];
  return part && part.start <= offset ? part : undefined;
}

function partAt(file: SourceFile, bodyStart: number, offset: number): Part | undefined {
  const block = holding(blocksOf(file, bodyStart), offset);
  if (block?.kind !== 'text' && block?.kind !== 'heading') return block;
  if (block.end - block.start > LONGEST_TEXT) return undefined;
  if (!block.parts) {
    // Indented like this, a later line cannot start a block of its own.
    const text = file.text
      .slice(block.start, block.end)
      .replace(/(?<=\n)[ \t>]+/g, (marks) => ' '.repeat(marks.length));
    block.parts = parse('inline', text, block.start);
  }
  return holding(block.parts, offset);
}

const isRegion = (part?: Part): part is Region => part !== undefined && !/text|heading|target/.test(part.kind);

/** The code or comment that holds an offset of the body. Undefined in prose. */
export function regionAt(file: SourceFile, bodyStart: number, offset: number): Region | undefined {
  const part = partAt(file, bodyStart, offset);
  return isRegion(part) ? part : undefined;
}

/** Whether an offset of the body lies in the target of a link, of an image or of a link's definition. */
export const isLinkTarget = (file: SourceFile, bodyStart: number, offset: number): boolean =>
  partAt(file, bodyStart, offset)?.kind === 'target';
