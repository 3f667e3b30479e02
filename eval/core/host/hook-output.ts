// How Claude Code 2.1.358 checks the JSON that a hook prints. test/e2e/hook-behaviours.test.ts compares it with the host.
import { isRecord, lookUp, type JsonObject } from '../objects.ts';
import { listChoices, quote } from '../text.ts';
import { HOOK_CONTRACTS, HOOK_OUTPUT, PERMISSION_DECISION, type Fields, type FieldType } from './hook-contract.ts';

/** What the host does with an event. `deny` is any way of blocking, and `none` leaves it to the usual rules. */
export type Decision = 'deny' | 'ask' | 'allow' | 'none';

function fitsType(value: unknown, type: FieldType): boolean {
  if (typeof type !== 'string') return typeof value === 'string' && type.includes(value);
  if (type === 'object') return isRecord(value);
  return type === 'array' ? Array.isArray(value) : type === 'unknown' || typeof value === type;
}

/** One sentence for each field that is missing or has a wrong value. `prefix` is the path of the object. */
export const wrongFields = (object: JsonObject, fields: Fields, prefix = ''): string[] =>
  Object.entries(fields).flatMap(([name, { type, optional }]) => {
    const value = object[name];
    if (value === undefined) return optional ? [] : `${prefix}${name} is missing`;
    const wanted = typeof type === 'string' ? `of type ${type}` : listChoices(type.map(quote));
    return fitsType(value, type) ? [] : `${prefix}${name} is ${quote(value)}, and must be ${wanted}`;
  });

/** Each object of an output, with the fields that the host reads in it. */
function partsOf(event: string, output: JsonObject): [JsonObject, Fields, string][] {
  const parts: [JsonObject, Fields, string][] = [[output, HOOK_OUTPUT, '']];
  const specific = output.hookSpecificOutput;
  if (!isRecord(specific)) return parts;
  parts.push([specific, lookUp(HOOK_CONTRACTS, event)?.output ?? {}, 'hookSpecificOutput.']);
  if (event === 'PermissionRequest' && isRecord(specific.decision)) {
    parts.push([specific.decision, PERMISSION_DECISION, 'hookSpecificOutput.decision.']);
  }
  return parts;
}

/** Why the host reports a hook error and drops the whole output. Empty when it takes the output. */
export function whyRejected(event: string, output: JsonObject): string[] {
  const isUnwanted = isRecord(output.hookSpecificOutput) && !lookUp(HOOK_CONTRACTS, event)?.output;
  return [
    ...(isUnwanted ? [`${event} takes no hookSpecificOutput`] : []),
    ...partsOf(event, output).flatMap((part) => wrongFields(...part)),
  ];
}

/** The keys that the host passes over without a word. */
export const ignoredKeys = (event: string, output: JsonObject): string[] =>
  partsOf(event, output).flatMap(([object, fields, prefix]) =>
    Object.keys(object).flatMap((key) => (lookUp(fields, key) ? [] : prefix + key)),
  );
