// The JSON output that fails the host's schema, so that none of it counts.
import { HOOK_OUTPUT, PERMISSION_DECISION, type Fields } from '../../../core/host/hook-contract.ts';
import { lookUp } from '../../../core/objects.ts';
import { listChoices, quote } from '../../../core/text.ts';
import type { Printed, PrintedObject } from '../../../source/scripts/behaviour/behaviour.ts';
import { isKnown } from '../../../source/scripts/shell/values.ts';
import type { Problem } from '../../rule.ts';
import { asksForEvent, isObject, placeAt, valuesAt, type HookRun } from './hook-runs.ts';

export const SPECIFIC = 'hookSpecificOutput';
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

export function findRejected(object: PrintedObject, run: HookRun): Problem | undefined {
  const { event, contract } = run;
  const dropped = 'so the host drops this output';
  const found = findWrongValue(object, HOOK_OUTPUT, run);
  if (found) return found;
  for (const specific of valuesAt(object, SPECIFIC).filter(isObject)) {
    const names = specific.fields.get('hookEventName');
    if (!names && !specific.isOpen)
      return problemAtKey(
        object,
        SPECIFIC,
        `"${SPECIFIC}" has no "hookEventName", ${dropped}`,
        contract.output ? `add "hookEventName": "${event}"` : `remove it: ${event} takes none`,
      );
    if (asksForEvent(run) && !names?.includes(event)) continue;
    if (!contract.output)
      return problemAtKey(
        object,
        SPECIFIC,
        `${event} takes no "${SPECIFIC}", ${dropped}`,
        'remove it, or use an event that takes it',
      );
    if (contract.output.decision && !specific.fields.has('decision') && !specific.isOpen && names?.includes(event)) {
      return problemAtKey(object, SPECIFIC, `${event} needs a "decision" here, ${dropped}`, refusalFor(run));
    }
    const decisions = contract.output.decision ? valuesAt(specific, 'decision').filter(isObject) : [];
    const wrong =
      findWrongValue(specific, contract.output, run) ??
      decisions.map((each) => findWrongValue(each, PERMISSION_DECISION, run)).find(Boolean);
    if (wrong) return wrong;
  }
  return undefined;
}

function findWrongValue(object: PrintedObject, fields: Fields, run: HookRun): Problem | undefined {
  for (const [key, values] of object.fields) {
    const type = lookUp(fields, key)?.type;
    // The tracer does not tell a list from its items.
    if (!type || type === 'array' || type === 'unknown') continue;
    const isWrong = (value: Printed) => {
      if (value === undefined || (typeof value === 'string' && !isKnown(value))) return false;
      return typeof type === 'string'
        ? value === null || typeof value !== type
        : typeof value !== 'string' || !type.includes(value);
    };
    const wrong = values.filter(isWrong);
    // Code may leave out a value that only stands for "nothing to say", but it would not leave out a refusal.
    const value =
      wrong.length === values.length ? wrong[0] : wrong.find((each) => typeof each === 'string' && REFUSES.test(each));
    if (value === undefined) continue;
    const allowed =
      typeof type === 'string' ? `a${type === 'object' ? 'n' : ''} ${type}` : listChoices(type.map(quote));
    // PermissionRequest's decision is an object, and cannot be left out.
    const helpForDecision =
      type === 'object' || REFUSES.test(String(value)) ? refusalFor(run) : 'leave it out to let the action go ahead';
    const help = key === 'decision' ? helpForDecision : `make it ${allowed}`;
    return problemAtKey(
      object,
      key,
      `${quote(key)} cannot be ${isObject(value) ? 'an object' : value === null ? 'null' : quote(value)}, so the host drops this output`,
      help,
    );
  }
  return undefined;
}
