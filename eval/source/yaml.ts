import type { Alias, CST, Document, Pair, ParsedNode, YAMLError } from 'yaml';
import { messageOf } from '../core/errors.ts';
import { lookUp } from '../core/objects.ts';
import { quote } from '../core/text.ts';
import { Data, type Key, type Span, type SyntaxProblem } from './data.ts';
import { INPUT_LIMITS } from './limits.ts';
import { locate } from './location.ts';
import { requireSyntax, type Parsed } from './parsed.ts';
import type { SourceFile } from './source-file.ts';
import { yamlLibrary } from './yaml-library.ts';

export interface YamlProblem extends SyntaxProblem {
  /** The text was refused for its depth or its aliases, and may be valid. */
  readonly overLimit: boolean;
}

type Node = ParsedNode | null | undefined;
type Member = Pair<ParsedNode, ParsedNode | null>;

interface Refusal {
  readonly offset: number;
  readonly message: string;
  readonly overLimit?: true;
}

const TOO_DEEP = `nesting is deeper than the limit of ${INPUT_LIMITS.nesting}`;
const TOO_MANY_ALIASES = `aliases expand more often than the limit of ${INPUT_LIMITS.aliases}`;

const ERRORS = {
  BLOCK_AS_IMPLICIT_KEY: 'a colon inside an unquoted value starts a new key',
  MULTILINE_IMPLICIT_KEY: 'this line is neither "key: value" nor indented under a key',
  TAB_AS_INDENT: 'a tab cannot indent a line',
};

/** Parses one YAML 1.2 document: the whole file, or the part of it that `span` gives. The last of equal keys wins. */
export const parseYaml = (file: SourceFile, span: Span = { start: 0, end: file.text.length }): Parsed | YamlProblem =>
  parseYamlText(file, file.text.slice(span.start, span.end), (at) => span.start + at);

/** As `parseYaml`, for a file that the command cannot do without. */
export const requireYaml = (file: SourceFile, span?: Span): Data => requireSyntax(parseYaml(file, span), 'YAML').data;

/** As `parseYaml`, for text derived from the file. `inFile` turns an offset in `text` into one in the file. */
export function parseYamlText(
  file: SourceFile,
  text: string,
  inFile: (offset: number) => number,
): Parsed | YamlProblem {
  const refuse = ({ offset, message, overLimit }: Refusal): YamlProblem => ({
    at: locate(file, inFile(offset)),
    message,
    overLimit: overLimit ?? false,
  });
  const document = compose(text);
  if ('offset' in document) return refuse(document);
  const root = document.contents;
  const refusal = refuseAliases(root);
  if (refusal) return refuse(refusal);

  let value: unknown;
  try {
    value = document.toJS({ maxAliasCount: -1 });
  } catch (error) {
    return refuse({ offset: 0, message: messageOf(error) });
  }
  const spanOf = (node: Node): Span => ({ start: inFile(node?.range[0] ?? 0), end: inFile(node?.range[1] ?? 0) });
  return {
    data: new Data(file, value, (path) => {
      const found = descend(root, path);
      return { key: spanOf(found.key), value: spanOf(found.value) };
    }),
    duplicates: () => [...repeatedKeys(root)].map((key) => ({ at: locate(file, spanOf(key).start), key: nameOf(key) })),
  };
}

/** Drives the library's stages by hand, to watch the depth before the stage that recurses. */
function compose(text: string): Document.Parsed | Refusal {
  const { Composer, Lexer, Parser } = yamlLibrary();
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  /** Where each quoted text starts, by its end. */
  const quotes = new Map<number, number>();
  for (const lexeme of new Lexer().lex(text)) {
    if (/^["']/.test(lexeme)) quotes.set(parser.offset + lexeme.length, parser.offset);
    tokens.push(...parser.next(lexeme));
    // The stack also holds the document and the scalar being read.
    if (parser.stack.length > INPUT_LIMITS.nesting + 2) {
      return { offset: parser.offset - lexeme.length, message: TOO_DEEP, overLimit: true };
    }
    if (tokens.at(-1)?.type === 'error') break;
  }
  tokens.push(...parser.end());
  const composer = new Composer({ uniqueKeys: false, merge: true, resolveKnownTags: false, logLevel: 'silent' });
  const [document, second] = composer.compose(tokens, true, text.length);
  if (!document || second) return { offset: second?.range[0] ?? 0, message: 'expected one document, not several' };
  const [error] = document.errors;
  return error ? explain(error, text, quotes) : document;
}

function explain(
  { code, message, pos: [offset] }: YAMLError,
  text: string,
  quotes: ReadonlyMap<number, number>,
): Refusal {
  if (/^Missing closing .quote/.test(message)) {
    // The library points to where it gave up, which may be many lines on.
    return { offset: quotes.get(offset) ?? offset, message: 'a quote is not closed' };
  }
  // It also points to the start of a value whose colon is on a later line.
  const laterColon = code === 'BLOCK_AS_IMPLICIT_KEY' && /^[^:\n]*\n[^:]*(?=:\s)/.exec(text.slice(offset));
  if (laterColon) return { offset: offset + laterColon[0].length, message: ERRORS.BLOCK_AS_IMPLICIT_KEY };
  if (message.startsWith('Implicit map keys need')) return { offset, message: ERRORS.MULTILINE_IMPLICIT_KEY };
  if (message.endsWith('at node end')) {
    return { offset, message: 'text follows a closing quote or bracket' };
  }
  return { offset, message: lookUp(ERRORS, code) ?? message.charAt(0).toLowerCase() + message.slice(1) };
}

function childrenOf(node: Node): Node[] {
  const { isCollection, isPair } = yamlLibrary();
  if (!isCollection(node)) return [];
  return (node.items as (ParsedNode | Member)[]).flatMap((item) => (isPair(item) ? [item.key, item.value] : [item]));
}

/** Walks the value as it would be with every alias written out, so that a cycle or a bomb ends at a limit. */
function refuseAliases(root: Node): Refusal | undefined {
  const { isAlias, isCollection } = yamlLibrary();
  const anchors = new Map<string, ParsedNode>();
  const targets = new Map<Alias, Node>();
  let expansions = 0;
  /** `via` is the place of the outermost alias that is being written out. */
  function walk(node: Node, depth: number, via?: number): Refusal | undefined {
    if (!node) return undefined;
    const offset = via ?? node.range[0];
    if (isAlias(node)) {
      if (!targets.has(node)) targets.set(node, anchors.get(node.source));
      const target = targets.get(node);
      if (!target) return { offset, message: `${quote(`*${node.source}`)} is read as an alias, which has no anchor` };
      if (++expansions > INPUT_LIMITS.aliases) return { offset, message: TOO_MANY_ALIASES, overLimit: true };
      return walk(target, depth, offset);
    }
    if (node.anchor && via === undefined) anchors.set(node.anchor, node);
    if (isCollection(node) && depth > INPUT_LIMITS.nesting) return { offset, message: TOO_DEEP, overLimit: true };
    for (const child of childrenOf(node)) {
      const refusal = walk(child, depth + 1, via);
      if (refusal) return refusal;
    }
    return undefined;
  }
  return walk(root, 1);
}

const nameOf = (key: Node): string => String(yamlLibrary().isScalar(key) ? (key.value ?? '') : key);

const membersOf = new WeakMap<ParsedNode, Map<string, Member>>();

function descend(root: Node, path: readonly Key[]): { key: Node; value: Node } {
  const { isMap, isSeq } = yamlLibrary();
  let found = { key: root, value: root };
  for (const step of path) {
    const node = found.value;
    if (isMap(node)) {
      if (!membersOf.has(node)) membersOf.set(node, new Map(node.items.map((item) => [nameOf(item.key), item])));
      const member = membersOf.get(node)?.get(String(step));
      if (!member) break;
      found = { key: member.key, value: member.value ?? member.key };
    } else {
      const item = isSeq(node) ? (node.items[Number(step)] as Node) : undefined;
      if (!item) break;
      found = { key: item, value: item };
    }
  }
  return found;
}

function* repeatedKeys(node: Node): Generator<Node> {
  if (yamlLibrary().isMap(node)) {
    const seen = new Set<string>();
    for (const { key, value } of node.items) {
      if (seen.has(nameOf(key))) yield key;
      seen.add(nameOf(key));
      yield* repeatedKeys(value);
    }
  } else for (const child of childrenOf(node)) yield* repeatedKeys(child);
}
