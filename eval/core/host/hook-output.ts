// How Claude Code 2.1.358 checks the JSON that a hook prints. test/e2e/hook-behaviours.test.ts compares it with the host.
import { isRecord, lookUp, type JsonObject } from '../objects.ts';
import { listChoices, quote } from '../text.ts';
import { eventNamed } from './events.ts';
import { HOOK_OUTPUT, PERMISSION_DECISION, type Fields, type FieldType } from './hook-contract.ts';

/** What the host does with an event. `deny` is any way of blocking, and `none` leaves it to the usual rules. */
export type Decision = 'deny' | 'ask' | 'allow' | 'none';

export function fitsType(value: unknown, type: FieldType): boolean {
  if (typeof type !== 'string') return typeof value === 'string' && type.includes(value);
  if (type === 'object') return isRecord(value);
  return type === 'array' ? Array.isArray(value) : type === 'unknown' || typeof value === type;
}

/** How to read an object of a hook's output: real JSON, or all that a linter knows of what code may print. */
export interface OutputReader<T> {
  objectsAt(object: T, key: string): readonly T[];
  lacks(object: T, key: string): boolean;
  /** A value of the field that does not have the type. */
  misfitAt(object: T, key: string, type: FieldType): unknown;
  /** Whether this `hookSpecificOutput` may be printed only for another event. */
  mayBeForAnother?(specific: T): boolean;
}

/** A field of `object` that is missing, has a wrong `value`, or is not taken at all. */
export interface Rejection<T> {
  readonly kind: 'missing' | 'wrong' | 'unwanted';
  readonly object: T;
  /** The path of the object. */
  readonly prefix: string;
  readonly key: string;
  readonly type: FieldType;
  readonly value?: unknown;
}

const JSON_READER: OutputReader<JsonObject> = {
  objectsAt: (object, key) => [object[key]].filter(isRecord),
  lacks: (object, key) => object[key] === undefined,
  misfitAt: (object, key, type) => (fitsType(object[key], type) ? undefined : object[key]),
};

export const SPECIFIC = 'hookSpecificOutput';

const checkFields = <T>(object: T, fields: Fields, prefix: string, reader: OutputReader<T>): Rejection<T>[] =>
  Object.entries(fields).flatMap(([key, { type, optional }]): Rejection<T>[] => {
    const field = { object, prefix, key, type };
    if (reader.lacks(object, key)) return optional ? [] : [{ ...field, kind: 'missing' }];
    const value = reader.misfitAt(object, key, type);
    return value === undefined ? [] : [{ ...field, kind: 'wrong', value }];
  });

/** Each object of an output, with the fields that the host reads in it. */
function partsOf<T>(event: string, output: T, reader: OutputReader<T>): [T, Fields, string][] {
  const { output: fields = {} } = eventNamed(event);
  const specifics = reader.objectsAt(output, SPECIFIC).filter((each) => !reader.mayBeForAnother?.(each));
  const decisions = fields.decision ? specifics.flatMap((each) => reader.objectsAt(each, 'decision')) : [];
  const parts = (objects: readonly T[], own: Fields, prefix: string) =>
    objects.map((object): [T, Fields, string] => [object, own, prefix]);
  return [
    ...parts([output], HOOK_OUTPUT, ''),
    ...parts(specifics, fields, `${SPECIFIC}.`),
    ...parts(decisions, PERMISSION_DECISION, `${SPECIFIC}.decision.`),
  ];
}

/** Why the host reports a hook error and drops the whole output. Empty when it takes the output. */
export const rejectionsOf = <T>(event: string, output: T, reader: OutputReader<T>): Rejection<T>[] =>
  partsOf(event, output, reader).flatMap(([object, fields, prefix]): Rejection<T>[] =>
    prefix && !eventNamed(event).output
      ? [{ kind: 'unwanted', object, prefix: '', key: SPECIFIC, type: 'object' }]
      : checkFields(object, fields, prefix, reader),
  );

function describe({ kind, prefix, key, type, value }: Rejection<unknown>): string {
  if (kind === 'missing') return `${prefix}${key} is missing`;
  const wanted = typeof type === 'string' ? `of type ${type}` : listChoices(type.map(quote));
  return `${prefix}${key} is ${quote(value)}, and must be ${wanted}`;
}

/** One sentence for each field that is missing or has a wrong value. `prefix` is the path of the object. */
export const wrongFields = (object: JsonObject, fields: Fields, prefix = ''): string[] =>
  checkFields(object, fields, prefix, JSON_READER).map(describe);

export const whyRejected = (event: string, output: JsonObject): string[] =>
  rejectionsOf(event, output, JSON_READER).map((each) =>
    each.kind === 'unwanted' ? `${event} takes no ${SPECIFIC}` : describe(each),
  );

/** The keys that the host passes over without a word. */
export const ignoredKeys = (event: string, output: JsonObject): string[] =>
  partsOf(event, output, JSON_READER).flatMap(([object, fields, prefix]) =>
    Object.keys(object).flatMap((key) => (lookUp(fields, key) ? [] : prefix + key)),
  );
