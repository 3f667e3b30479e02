// Most front matter is a few lines of plain text, and loading and running `yaml` for those would add a fifth to a run.
// This shortcut gives up on anything else. A property test holds it to the values and places that `yaml` gives.
import { Data, type Span } from './data.ts';
import type { SourceFile } from './source-file.ts';

/** A key, and then an indented block, or lines that each hold a list item, or the rest of its line. */
const FIELD = /([a-z][\w-]{0,99}):(?: ([|>]-?\n( +)\S.*\n(?:\3\S.*\n)*)| *\n(( *)- .+\n(?:\5- .+\n)*)| (.+)\n)/iy;
/** Tabs, control characters and rare line ends. */
const RARE_CHARACTER = /[^\n -~\u00a0-\u2027\u202a-\ufefe\uff00-\ufffd]/;

const FLOW_LIST = /^\[[^[\]{}"':,]+(?:, [^[\]{}"':,]+)*\]$/;

/** The fields of front matter that every YAML loader reads alike, with their places. Undefined for any other. */
export function readPlainFields(file: SourceFile, span: Span): Data | undefined {
  const yaml = file.text.slice(span.start, span.end);
  if (RARE_CHARACTER.test(yaml)) return undefined;
  const values: Record<string, unknown> = {};
  const fields = new Map<unknown, Field>();
  for (let index = 0; index < yaml.length;) {
    const field = fieldAt(yaml, index);
    if (!field || fields.has(field.key) || scalar(field.key) !== field.key) return undefined;
    const { written, items } = field;
    const value = items ? items.map(([item]) => scalar(item)) : field.isBlock ? blockText(written) : scalar(written);
    if (value === undefined || (Array.isArray(value) && (value.length === 0 || value.includes(undefined))))
      return undefined;
    values[field.key] = value;
    fields.set(field.key, field);
    index = field.end;
  }
  return new Data(file, values, ([key, index]) => {
    const place = (from: number, { length }: string) => ({ start: span.start + from, end: span.start + from + length });
    const field = fields.get(key);
    if (!field) return { key: span, value: span };
    const item = field.items?.[Number(index)];
    const value = item ? place(field.from + item.index, item[0]) : place(field.from, field.written);
    return { key: item ? value : place(field.start, field.key), value };
  });
}

type Field = NonNullable<ReturnType<typeof fieldAt>>;

/** `start` is where the key starts, `from` where the value does, and `end` where the next field does. */
function fieldAt(yaml: string, index: number) {
  FIELD.lastIndex = index;
  const match = FIELD.exec(yaml);
  if (!match) return undefined;
  const { 1: key = '', 2: block, 4: list, 6: line } = match;
  const written = block ?? list?.trimStart() ?? line ?? '';
  const end = FIELD.lastIndex;
  const from = end - written.length - (line === undefined ? 0 : 1);
  const item = list ? /(?<=^ *- ).+/gm : written[0] === '[' && FLOW_LIST.test(written) && /[^[\], ][^\],]*/g;
  return {
    key,
    written,
    start: index,
    from,
    end,
    isBlock: block !== undefined,
    items: item ? [...written.matchAll(item)] : undefined,
  };
}

function scalar(written: string): unknown {
  if (/^(?:"[^"\\]*"|'[^']*')$/.test(written)) return written.slice(1, -1);
  if (/^(?:true|false|0|[1-9]\d{0,8})$/.test(written)) return JSON.parse(written);
  return /^[^a-z]|^(?:true|false|null)$|: | #|[: ]$/i.test(written) ? undefined : written;
}

function blockText(block: string): string {
  const [header = '', ...lines] = block.slice(0, -1).split(/\n */);
  return lines.join(header.startsWith('|') ? '\n' : ' ') + (header.endsWith('-') ? '' : '\n');
}
