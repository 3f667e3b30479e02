// The JSON output that fails the host's schema, so that none of it counts.
import { fitsType, rejectionsOf, SPECIFIC, type OutputReader, type Rejection } from '../../../core/host/hook-output.ts';
import { listChoices, quote } from '../../../core/text.ts';
import type { Printed, PrintedObject } from '../../../source/scripts/behaviour/behaviour.ts';
import { isKnown } from '../../../source/scripts/shell/values.ts';
import type { Problem } from '../../rule.ts';
import { asksForEvent, isObject, placeAt, valuesAt, type HookRun } from './hook-runs.ts';

export const REFUSES = /^(block(ed)?|den(y|ied)|reject(ed)?)$/i;

/** Points at a key, where it is written in the object. */
export function problemAtKey({ place }: PrintedObject, key: string, message: string, help: string): Problem {
  const index = place.file.text.slice(place.offset, place.offset + 600).indexOf(key);
  return { at: placeAt({ ...place, offset: place.offset + Math.max(0, index) }), message, help };
}

/** How to refuse this event. */
export function refusalFor({ event, contract }: HookRun): string {
  const inside = `inside "${SPECIFIC}", with "hookEventName": "${event}"`;
  if (contract.output?.permissionDecision) return `to refuse, write "permissionDecision": "deny" ${inside}`;
  if (contract.output?.decision) return `write "decision": { "behavior": "allow" or "deny" } ${inside}`;
  if (contract.takesDecision) return 'to refuse, write "decision": "block" and a "reason" at the top level';
  return contract.onExit2 ? 'to refuse, exit with 2' : `remove it: ${event} cannot be refused`;
}

/** Code may print any of several values, so a field is rejected only where that is sure. */
const readerFor = (run: HookRun): OutputReader<PrintedObject> => ({
  objectsAt: (object, key) => valuesAt(object, key).filter(isObject),
  // An answer whose event is named at run time may be for one that needs no such field.
  lacks: ({ fields, isOpen }, key) =>
    !isOpen && !fields.has(key) && (fields.get('hookEventName')?.includes(run.event) ?? true),
  mayBeForAnother: ({ fields, isOpen }) =>
    asksForEvent(run) && !(fields.get('hookEventName')?.includes(run.event) ?? !isOpen),
  misfitAt(object, key, type) {
    // The tracer does not tell a list from its items.
    if (type === 'array') return undefined;
    const isWrong = (value: Printed) =>
      value !== undefined && (typeof value !== 'string' || isKnown(value)) && !fitsType(value, type);
    const values = valuesAt(object, key);
    const wrong = values.filter(isWrong);
    // Code may leave out a value that only stands for "nothing to say", but it would not leave out a refusal.
    return wrong.length === values.length
      ? wrong[0]
      : wrong.find((each) => typeof each === 'string' && REFUSES.test(each));
  },
});

export function findRejected(output: PrintedObject, run: HookRun): Problem | undefined {
  const { event } = run;
  const [first] = rejectionsOf(event, output, readerFor(run));
  if (!first) return undefined;
  const dropped = 'so Claude Code drops this output';
  const atSpecific = (problem: string, help: string) => problemAtKey(output, SPECIFIC, `${problem}, ${dropped}`, help);
  if (first.kind === 'unwanted')
    return atSpecific(`${event} takes no "${SPECIFIC}"`, 'remove it, or use an event that takes it');
  if (first.kind === 'missing')
    return first.key === 'hookEventName'
      ? atSpecific(`"${SPECIFIC}" has no "hookEventName"`, `add "hookEventName": "${event}"`)
      : atSpecific(`${event} needs a "${first.key}" here`, refusalFor(run));
  const { object, key, value } = first;
  const shown = isObject(value as Printed) ? 'an object' : value === null ? 'null' : quote(value);
  return problemAtKey(object, key, `${quote(key)} cannot be ${shown}, ${dropped}`, adviceOn(first, run));
}

function adviceOn({ key, type, value }: Rejection<PrintedObject>, run: HookRun): string {
  // PermissionRequest's decision is an object, and cannot be left out.
  if (key === 'decision')
    return type === 'object' || REFUSES.test(String(value))
      ? refusalFor(run)
      : 'leave it out to let the action go ahead';
  return `make it ${typeof type === 'string' ? `a${type === 'object' ? 'n' : ''} ${type}` : listChoices(type.map(quote))}`;
}
