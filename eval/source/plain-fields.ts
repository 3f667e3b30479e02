// Most front matter is a few lines of plain text, and loading and running `yaml` for those would add a fifth to a run.
// This shortcut gives up on anything else. A property test holds it to the values and places that `yaml` gives.
import { Data, type Span } from './data.ts';
import type { SourceFile } from './source-file.ts';

/** A key, and then an indented block, or lines that each hold a list item, or the rest of its line. */
const FIELD = /([a-z][\w-]{0,99}):(?: ([|>]-?\n( +)\S.*\n(?:\3\S.*\n)*)| *\n(( *)- .+\n(?:\5- .+\n)*)| (.+)\n)/iy;
/** Tabs, control characters and rare line ends. */
const RARE_CHARACTER = /[^\n -~\u00a0-\u2027\u202a-\ufefe\uff00-\ufffd]/;

interface Field {
  readonly key: Span;
  readonly value: Span;
  readonly items: readonly Span[];
}

/** The fields of front matter that every YAML loader reads alike, with their places. Undefined for any other. */
export function readPlainFields(file: SourceFile, span: Span): Data | undefined {
  const yaml = file.text.slice(span.start, span.end);
  if (RARE_CHARACTER.test(yaml)) return undefined;
  const values: Record<string, unknown> = {};
  const fields = new Map<string, Field>();
  const place = (from: number, { length }: string) => ({ start: span.start + from, end: span.start + from + length });
  for (let index = 0; index < yaml.length; index = FIELD.lastIndex) {
    FIELD.lastIndex = index;
    const [, key, block, , list, , line = ''] = FIELD.exec(yaml) ?? [];
    if (key === undefined || fields.has(key) || scalar(key) !== key) return undefined;
    const written = block ?? list?.trimStart() ?? line;
    const from = FIELD.lastIndex - written.length - (line === '' ? 0 : 1);
    const pattern = list
      ? /(?<=^ *- ).+/gm
      : /^\[[^[\]{}"':,]+(?:, [^[\]{}"':,]+)*\]$/.test(line) && /[^[\], ][^\],]*/g;
    const items = pattern ? [...written.matchAll(pattern)] : [];
    const value = pattern ? items.map(([item]) => scalar(item)) : block ? blockText(block) : scalar(line);
    if (value === undefined || (Array.isArray(value) && (value.length === 0 || value.includes(undefined))))
      return undefined;
    values[key] = value;
    const spans = items.map((item) => place(from + item.index, item[0]));
    fields.set(key, { key: place(index, key), value: place(from, written), items: spans });
  }
  return new Data(file, values, ([key, index]) => {
    const field = key === undefined ? undefined : fields.get(String(key));
    const item = field?.items[Number(index)];
    return item ? { key: item, value: item } : (field ?? { key: span, value: span });
  });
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
