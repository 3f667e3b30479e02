// The text of a JSON or YAML string differs from its value by quotes, escapes and folded lines.
import { keptIn } from '../core/lists.ts';
import type { Data } from './data.ts';
import type { Edit } from './edit.ts';

const ESCAPE_LENGTHS: Readonly<Record<string, number>> = { u: 6, x: 4, U: 10 };
const offsetsOf = new WeakMap<Data, readonly number[]>();

/** The offset in the file of each character of a string, and of its end. Empty if it is not written there, as an alias is not. */
function align(data: Data): number[] {
  const { start, end } = data.span;
  const { text } = data.file;
  const value = data.string ?? '';
  const style = text.charAt(start);
  const offsets: number[] = [];
  let at = '"\''.includes(style) ? start + 1 : '|>'.includes(style) ? text.indexOf('\n', start) + 1 : start;
  while (offsets.length < value.length && at < end) {
    const written = text.charAt(at);
    const wanted = value.charAt(offsets.length);
    const escaped = style === '"' && written === '\\';
    const length = escaped ? (ESCAPE_LENGTHS[text.charAt(at + 1)] ?? 2) : style === "'" && written === "'" ? 2 : 1;
    const joinsLines = escaped && text.charAt(at + 1) === '\n';
    if (!joinsLines && (escaped || written === wanted || (written === '\n' && wanted === ' '))) offsets.push(at);
    at += length;
  }
  return offsets.length < value.trimEnd().length ? [] : [...offsets, at];
}

function offsetsIn(data: Data): readonly number[] {
  return keptIn(offsetsOf, data, () => align(data));
}

/** Where the character at `index` of a string is written, or else where the string starts. */
export const offsetInString = (data: Data, index: number): number =>
  offsetsIn(data)[index] ?? offsetsIn(data).at(-1) ?? data.span.start;

/** The edits that put double quotes round parts of a string's value; undefined where that cannot be done with certainty. */
export function quoteInString(data: Data, parts: readonly (readonly [number, number])[]): Edit[] | undefined {
  const offsets = offsetsIn(data);
  const { start, end } = data.span;
  const written = data.file.text.slice(start, end);
  const ends = parts.flatMap(([from, to]) => [offsets[from], (offsets[to - 1] ?? NaN) + 1]);
  const plainly = parts.every(
    ([from, to], i) => data.file.text.slice(ends[2 * i], ends[2 * i + 1]) === data.string?.slice(from, to),
  );
  if (offsets.length === 0 || !plainly || /^[&!*]/.test(written)) return undefined;
  const insert = (at = 0, text: string): Edit => ({ start: at, end: at, text });
  if (ends[0] !== start) return ends.map((at) => insert(at, written.startsWith('"') ? '\\"' : '"'));
  // A plain YAML value cannot open with a quote, so it becomes a single-quoted one.
  if (/['\n]/.test(written)) return undefined;
  const edits = ends.map((at, i) => insert(at, `${i === 0 ? "'" : ''}"${at === end ? "'" : ''}`));
  return ends.at(-1) === end ? edits : [...edits, insert(end, "'")];
}
