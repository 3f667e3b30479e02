// Finds places in JSON text, which `JSON.parse` does not give. On 8 MB, jsonc-parser's tree takes 500 MB and its scanner 300.
import { keptIn } from '../core/lists.ts';
import type { SpanFinder } from './data.ts';
import { INPUT_LIMITS } from './limits.ts';

const isOpening = (text: string, at: number): boolean => text[at] === '{' || text[at] === '[';

/** Text and strings with no escapes. The bound keeps the pattern's own stack small. */
const NO_BRACKET = /(?:[^"{}[\]]+|"[^"\\\n]*"){0,1000}/y;
const IN_STRING = /[^"\\\n]*/y;
const BETWEEN_VALUES = /[\s,:]*/y;
const BARE_VALUE = /[^\s,}\]]*/y;

function skip(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.test(text) ? pattern.lastIndex : text.length;
}

/** A string that is not closed ends with its line. */
function endOfString(text: string, opening: number): number {
  let at = skip(IN_STRING, text, opening + 1);
  while (text[at] === '\\') at = skip(IN_STRING, text, at + 2);
  return at + 1;
}

/** The first bracket outside a string, or else the end of the text. */
function nextBracket(text: string, from: number): number {
  let at = from;
  while (at < text.length && !'{}[]'.includes(text.charAt(at))) {
    at = skip(NO_BRACKET, text, text[at] === '"' ? endOfString(text, at) : at);
  }
  return at;
}

/** For valid JSON. */
function endOfValue(text: string, start: number): number {
  if (!isOpening(text, start)) return text[start] === '"' ? endOfString(text, start) : skip(BARE_VALUE, text, start);
  let at = start;
  for (let depth = 1; depth > 0; depth += isOpening(text, at) ? 1 : -1) at = nextBracket(text, at + 1);
  return at + 1;
}

/** Runs before any parser that recurses. */
export function findExcessNesting(text: string): number | undefined {
  // Few files open that many brackets in all.
  if (text.split(/[{[]/, INPUT_LIMITS.nesting + 2).length <= INPUT_LIMITS.nesting + 1) return undefined;
  let depth = 0;
  for (let at = nextBracket(text, 0); at < text.length; at = nextBracket(text, at + 1)) {
    depth = Math.max(0, depth + (isOpening(text, at) ? 1 : -1));
    if (depth > INPUT_LIMITS.nesting) return at;
  }
  return undefined;
}

/** The members of one object or array. A tree of the whole text would take a hundred times its size. */
interface Members {
  /** The start and end of each key, then those of its value. An item of an array is its own key. */
  readonly offsets: number[];
  /** The number of each member of an object. Of two equal keys the last counts, as in `JSON.parse`. */
  readonly numbers?: Map<string, number>;
}

/** For valid JSON that stands at `base` in its file. */
export function spanFinder(text: string, base: number): SpanFinder {
  const scanned = new Map<number, Members>();
  return (path) => {
    const whole = [text.length - text.trimStart().length, text.trimEnd().length];
    let place = [...whole, ...whole];
    for (const key of path) {
      const [, , start = 0] = place;
      if (!isOpening(text, start)) break;
      const members = keptIn(scanned, start, () => scanMembers(text, start));
      const first = 4 * (members.numbers ? (members.numbers.get(String(key)) ?? -1) : Number(key));
      if (members.offsets[first] === undefined) break;
      place = members.offsets.slice(first, first + 4);
    }
    const [keyStart = 0, keyEnd = 0, start = 0, end = 0] = place.map((offset) => base + offset);
    return { key: { start: keyStart, end: keyEnd }, value: { start, end } };
  };
}

function scanMembers(text: string, opening: number): Members {
  const offsets: number[] = [];
  const numbers = text[opening] === '{' ? new Map<string, number>() : undefined;
  let start = skip(BETWEEN_VALUES, text, opening + 1);
  while (text[start] !== '}' && text[start] !== ']') {
    const end = endOfValue(text, start);
    if (!numbers) offsets.push(start, end);
    else if (offsets.length % 4 === 0) numbers.set(JSON.parse(text.slice(start, end)) as string, offsets.length / 4);
    offsets.push(start, end);
    start = skip(BETWEEN_VALUES, text, end);
  }
  return { offsets, numbers };
}
