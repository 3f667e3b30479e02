import matter from 'gray-matter';
import { messageOf } from '../core/errors.ts';
import { isRecord } from '../core/objects.ts';

export type StrictResult =
  | { readonly value: unknown }
  /** `line` counts from 0 at the first line of the YAML. */
  | { readonly reason: string; readonly line: number };

/** gray-matter's YAML engine alone: its main function runs `---js` as code, and its cache hides errors. */
const engine = (matter as unknown as { engines: { yaml: { parse(text: string): unknown } } }).engines.yaml;

/** Reads the YAML of front matter with gray-matter, as many other skill loaders do. Check the limits first. */
export function parseStrictly(yaml: string): StrictResult {
  try {
    return { value: engine.parse(yaml) ?? {} };
  } catch (error) {
    const { reason, mark } = error as { reason?: string; mark?: { line: number } };
    return { reason: reason ?? messageOf(error), line: mark?.line ?? 0 };
  }
}

const PLAIN_LENGTH = 4096;
const PLAIN_DEPTH = 10;

/** Tabs, control characters and rare line ends. */
const RARE_CHARACTER = /[^\n -~\u00a0-\u2027\u202a-\ufefe\uff00-\ufffd]/;
/** The lines of a `|` or `>` value, which are text whatever they look like. */
const BLOCK_TEXT = /^([\w-]+: [|>]-?\n)( +)\S.*\n(?:\2.*\n)*/gm;

/** Forms that could reach a limit, or that gray-matter's YAML 1.1 and the host's YAML 1.2 read differently. */
const DOUBTFUL = new RegExp(
  [
    // Aliases, anchors, tags, complex keys, merges, directives and document ends.
    /(?:^|[:-] |[,[{]) *[&*!?]|<<|^%|^\.\.\./,
    // A quote or a bracket that is not closed at the end of its line.
    /(?:^|[:-] ) *(?:"(?!(?:[^"\\\n]|\\.)*" *$)|'(?!(?:[^'\n]|'')*' *$)|\[(?![^[\]{}#\n]*\] *$)|\{)/,
    // Octal, binary, base 60 and grouped digits.
    /(?:^|[:-] |[,[]) *[-+]?(?:0[\dbo]|\d[\d.]*[_:]|\.\d)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'm',
);

const isPlain = (value: unknown, depth: number): boolean =>
  typeof value !== 'object' ||
  value === null ||
  (depth < PLAIN_DEPTH && !(value instanceof Date) && Object.values(value).every((item) => isPlain(item, depth + 1)));

/** The fields of everyday front matter, on which every parser agrees; undefined for any other. */
export function parsePlainFields(yaml: string): Record<string, unknown> | undefined {
  if (yaml.length > PLAIN_LENGTH || RARE_CHARACTER.test(yaml)) return undefined;
  if (DOUBTFUL.test(yaml) && DOUBTFUL.test(yaml.replace(BLOCK_TEXT, '$1'))) return undefined;
  const result = parseStrictly(yaml);
  return 'value' in result && isRecord(result.value) && isPlain(result.value, 0) ? result.value : undefined;
}
