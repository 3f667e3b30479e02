// What the tracer knows of a value. An expression has a list of them, one for each thing that it may be.
import { isRecord, jsonIn } from '../../../core/objects.ts';
import { UNKNOWN } from '../shell/values.ts';
import type { Moment, Place, Printed } from './behaviour.ts';
import type { Code, Scalar } from './code.ts';

/** The code of one script or command, with the scripts that it starts or imports at each of its offsets. */
export interface Unit {
  readonly code: Code;
  readonly placeOf: (offset: number) => Place;
  readonly linksAt: (offset: number) => readonly Unit[];
}

export interface Scope {
  readonly variables: Map<string, Values>;
  readonly outer?: Scope;
}

export interface ObjectValue {
  readonly kind: 'object';
  readonly entries: Map<string, Values>;
  readonly place: Place;
  /** It may have entries that we did not see. */
  isOpen: boolean;
}

export type Value =
  /** A string has UNKNOWN for each part that is not known. `isChosen`: a test of the request picked this value. */
  | {
      readonly kind: 'literal';
      readonly value: Scalar;
      readonly place: Place;
      readonly isChosen?: boolean;
      readonly origin?: Moment;
    }
  | ObjectValue
  /** An object, written as JSON. */
  | { readonly kind: 'json'; readonly object: ObjectValue }
  /** The hook's standard input, or its text. */
  | { readonly kind: 'stdin' }
  /** A part of the parsed input. */
  | { readonly kind: 'input'; readonly path: readonly string[] }
  /** Worked out from the request: the tool call or prompt that the hook is asked about. */
  | { readonly kind: 'derived' }
  | { readonly kind: 'function'; readonly body: Code; readonly scope: Scope; readonly unit: Unit }
  /** Something of the language or a library, by its dotted name. */
  | { readonly kind: 'global'; readonly name: string }
  /** A promise's `resolve`. */
  | { readonly kind: 'resolver'; readonly results: Value[] }
  | { readonly kind: 'unknown' };

export type Values = readonly Value[];

export const UNKNOWN_VALUE: Value = { kind: 'unknown' };
export const ANYTHING: Values = [UNKNOWN_VALUE];
export const STDIN: Value = { kind: 'stdin' };
const DERIVED: Values = [{ kind: 'derived' }];

const MOST_VALUES = 24;
const LONGEST_TEXT = 20_000;

export function union(lists: readonly Values[]): Values {
  // Most expressions can be one thing only.
  if (lists.length === 1 && lists[0]?.length === 1) return lists[0];
  const all: Value[] = [];
  const add = (value: Value) => {
    // What comes later than this would be cut below.
    const isLate = all.length > (value.kind === 'literal' ? MOST_VALUES : 2 * MOST_VALUES);
    if (!isLate && !all.includes(value)) all.push(value);
  };
  lists.forEach((list) => list.forEach(add));
  if (all.length <= MOST_VALUES) return all;
  const rank = ({ kind }: Value) => (kind === 'literal' ? 1 : 0);
  return [...all.sort((a, b) => rank(a) - rank(b)).slice(0, MOST_VALUES - 1), UNKNOWN_VALUE];
}

/** Whether a value is the answer to some question about the request, and not just a part of it. */
export const isVerdict = (value: Value): boolean =>
  value.kind === 'derived' || (value.kind === 'literal' && value.isChosen === true);

const isFromRequest = (value: Value): boolean =>
  isVerdict(value) ||
  value.kind === 'stdin' ||
  (value.kind === 'input' && (value.path[0] === 'tool_input' || value.path[0] === 'prompt'));

const hasRequest = (values: Values): boolean => values.some(isFromRequest);

/** Something worked out from these values. */
export const derive = (values: Values): Values => (hasRequest(values) ? DERIVED : ANYTHING);

export const deriveAll = (lists: readonly Values[]): Values => (lists.some(hasRequest) ? DERIVED : ANYTHING);

export const itemsOf = (values: Values): Values =>
  union(values.map((value) => (value.kind === 'input' || value.kind === 'object' ? derive([value]) : [value])));

/** The one string or number that an expression can be, if it is known. */
export function soleText(values: Values | undefined): string | undefined {
  return values?.length === 1 ? textOf(values[0]) : undefined;
}

export const textOf = (value: Value | undefined): string | undefined =>
  value?.kind === 'literal' && value.value !== null ? String(value.value) : undefined;

export function join(parts: readonly Values[], place: Place): Values {
  const filled = parts.filter((part) => (soleText(part) ?? 'unknown').trim() !== '');
  if (filled.length === 1 && filled[0]) return filled[0];
  // The input is read in pieces.
  if (
    filled.every((part) => part.every((value) => value.kind === 'stdin' || textOf(value) === '')) &&
    filled.some((part) => part.includes(STDIN))
  )
    return [STDIN];
  // `1 + 1` is no text.
  if (parts.every((part) => part.every((value) => value.kind !== 'literal' || typeof value.value !== 'string')))
    return deriveAll(parts);
  const text = parts.map((part) => soleText(part) ?? UNKNOWN).join('');
  return [
    { kind: 'literal', value: text.length > LONGEST_TEXT ? UNKNOWN : text, place, isChosen: parts.some(hasRequest) },
  ];
}

export const parseJson = (values: Values): Values =>
  union(
    values.map((value): Values => {
      if (value.kind === 'stdin') return [{ kind: 'input', path: [] }];
      if (value.kind === 'json') return [value.object];
      return value.kind === 'input' && value.path.length <= 1 ? [value] : [objectInText(value) ?? UNKNOWN_VALUE];
    }),
  );

export const toJson = (values: Values): Values =>
  values.map((value) =>
    value.kind === 'object' ? { kind: 'json', object: value } : value.kind === 'literal' ? UNKNOWN_VALUE : value,
  );

/** The object of which a string is the JSON, with blanks where a variable stands. */
function objectInText(value: Value): ObjectValue | undefined {
  if (value.kind !== 'literal' || typeof value.value !== 'string' || !value.value.trimStart().startsWith('{'))
    return undefined;
  const { place } = value;
  const convert = (data: unknown): Value => {
    if (Array.isArray(data)) return UNKNOWN_VALUE;
    if (!isRecord(data)) return { kind: 'literal', value: data as Scalar, place };
    const entries = new Map(Object.entries(data).map(([key, each]) => [key, [convert(each)]]));
    return { kind: 'object', entries, place, isOpen: Object.keys(data).join('').includes(UNKNOWN) };
  };
  const data = jsonIn(
    value.value.replace(/"(?:\\.|[^"\\])*"|\uE001/gs, (token) => (token === UNKNOWN ? `"${UNKNOWN}"` : token)),
  );
  return isRecord(data) ? (convert(data) as ObjectValue) : undefined;
}

/** What a value is now. An object may still change. */
export function printedOf(value: Value, depth = 0): Printed {
  const object =
    value.kind === 'json'
      ? value.object
      : value.kind === 'object'
        ? value
        : depth === 0
          ? objectInText(value)
          : undefined;
  if (!object) return value.kind === 'literal' ? value.value : undefined;
  if (depth > 2) return undefined;
  const fields = new Map(
    [...object.entries].map(([key, values]) => [key, values.map((each) => printedOf(each, depth + 1))]),
  );
  return { fields, isOpen: object.isOpen, place: object.place };
}

export function scopeOf(name: string, scope?: Scope): Scope | undefined {
  return !scope || scope.variables.has(name) ? scope : scopeOf(name, scope.outer);
}
