// The keys of a hook's JSON output that the host passes over, though the hook counts on them.
import { HOOK_EVENTS } from '../../../core/host/events.ts';
import { HOOK_OUTPUT, type Fields } from '../../../core/host/hook-contract.ts';
import { SPECIFIC } from '../../../core/host/hook-output.ts';
import { lookUp } from '../../../core/objects.ts';
import { nearNames } from '../../../core/suggest.ts';
import { quote } from '../../../core/text.ts';
import type { Printed, PrintedObject } from '../../../source/scripts/behaviour/behaviour.ts';
import type { Problem } from '../../rule.ts';
import { asksForEvent, blocks, isObject, valuesAt, type HookRun } from './hook-runs.ts';
import { problemAtKey, refusalFor, REFUSES } from './rejected-output.ts';

const SPECIFIC_FIELDS = new Set(Object.values(HOOK_EVENTS).flatMap(({ output = {} }) => Object.keys(output)));
/** Keys by which authors and other hosts decide, or speak to the model. */
const DECIDES =
  /^(is_?)?(approved?|allow(ed)?|block(ed)?|den(y|ied)|permission|permitted|proceed|cancel|abort|reject(ed)?)$/i;
const SPEAKS = /^(message|context|content|text|feedback|prompt|instructions?)$/;
/** Those of `DECIDES` whose `true` lets the action go ahead. */
const PERMITS = /^(is_?)?(app|all|perm|pro)/i;
/** Keys of `hookSpecificOutput` that say nothing of what was meant when they stand elsewhere. */
const COMMON_WORDS = /^(hookEventName|action|content)$/;

export function findIgnored(object: PrintedObject, run: HookRun): Problem | undefined {
  const { event, contract } = run;
  const specifics = valuesAt(object, SPECIFIC)
    .filter(isObject)
    .filter((each) => !asksForEvent(run) || valuesAt(each, 'hookEventName').includes(event));
  for (const level of [object, ...specifics]) {
    const isTop = level === object;
    for (const [key, values] of level.fields) {
      const isKnown = lookUp(isTop ? HOOK_OUTPUT : (contract.output ?? {}), key);
      let help = isKnown ? undefined : adviseOnUnknownKey(key, values, run);
      if (isTop && key === 'decision' && losesDecision(values, run)) help = refusalFor(run);
      if (help)
        return problemAtKey(level, key, `${event} ignores ${quote(key)}${isTop ? '' : ` in "${SPECIFIC}"`}`, help);
    }
  }
  return undefined;
}

/** Whether any of the hook's answers has this field. A script for several hosts says one thing in each one's way. */
const says = ({ outputs }: HookRun, ...path: string[]): boolean =>
  outputs.some(({ stream, value }) => stream === 'stdout' && valuesAt(value, ...path).length > 0);

const canBlock = (run: HookRun): boolean =>
  run.exits.some(({ code }) => code === 2) || run.outputs.some((output) => blocks(output, run));

const isRefusal = (value: Printed): boolean => typeof value === 'string' && REFUSES.test(value);

/** Every event accepts a `decision` at the top level, but only some act on it. */
function losesDecision(values: readonly Printed[], run: HookRun): boolean {
  const { contract } = run;
  if (contract.takesDecision || asksForEvent(run)) return false;
  return contract.output?.decision ? !says(run, SPECIFIC, 'decision') : values.some(isRefusal) && !contract.onExit2;
}

/** What to write in place of a key that its level does not have. Undefined when nothing is lost with it. */
function adviseOnUnknownKey(key: string, values: readonly Printed[], run: HookRun): string | undefined {
  if (values.some(isRefusal) || DECIDES.test(key)) {
    const goesAhead = values.every((value) => value === PERMITS.test(key));
    return goesAhead || canBlock(run) ? undefined : refusalFor(run);
  }
  const own = run.contract.output ?? {};
  const unless = (isSaid: boolean, help: string) => (isSaid ? undefined : help);
  const meantIn = (fields: Fields) => (lookUp(fields, key) ? key : nearNames(key, Object.keys(fields))[0]);
  const [inner, outer] = [meantIn(own), meantIn(HOOK_OUTPUT)];

  if (inner && !COMMON_WORDS.test(inner))
    return unless(
      says(run, SPECIFIC, inner),
      `write "${inner}" inside "${SPECIFIC}", with "hookEventName": "${run.event}"`,
    );
  if (key === 'decision' && own.permissionDecision)
    return unless(says(run, SPECIFIC, 'permissionDecision'), 'write "permissionDecision"');
  if (outer === 'reason' && own.permissionDecisionReason)
    return unless(
      says(run, outer) || says(run, SPECIFIC, 'permissionDecisionReason'),
      'write "permissionDecisionReason"',
    );
  if (outer) return unless(says(run, outer), `write "${outer}" at the top level`);
  if (SPECIFIC_FIELDS.has(key) && !COMMON_WORDS.test(key))
    return unless(asksForEvent(run), 'remove it, or use an event that takes it');
  if (!SPEAKS.test(key) || !own.additionalContext) return undefined;
  const isHeard =
    says(run, SPECIFIC, 'additionalContext') || ['systemMessage', 'reason', 'decision'].some((each) => says(run, each));
  return unless(
    isHeard || canBlock(run),
    `write "additionalContext" inside "${SPECIFIC}" for the model, or "systemMessage" for the user`,
  );
}
