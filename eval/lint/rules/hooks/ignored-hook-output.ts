import { HOOK_CONTRACTS, HOOK_OUTPUT, type Fields } from '../../../core/host/hook-contract.ts';
import { lookUp } from '../../../core/objects.ts';
import { nearNames } from '../../../core/suggest.ts';
import { quote } from '../../../core/text.ts';
import type { Output, PrintedObject } from '../../../source/scripts/behaviour/behaviour.ts';
import { hook } from '../../examples.ts';
import type { Problem, Rule } from '../../rule.ts';
import {
  asksForEvent,
  blocks,
  hookRunsOf,
  isObject,
  placeAt,
  problemsForAll,
  valuesAt,
  type HookRun,
} from './hook-runs.ts';
import { findRejected, problem, refusalFor, REFUSES, SPECIFIC } from './rejected-output.ts';

const SPECIFIC_FIELDS = new Set(Object.values(HOOK_CONTRACTS).flatMap(({ output = {} }) => Object.keys(output)));
/** Keys by which authors and other hosts decide, or speak to the model. */
const DECIDES =
  /^(is_?)?(approved?|allow(ed)?|block(ed)?|den(y|ied)|permission|permitted|proceed|cancel|abort|reject(ed)?)$/i;
const SPEAKS = /^(message|context|content|text|feedback|prompt|instructions?)$/;

const answering = (output: object) =>
  hook(`if grep -q 'rm -rf'; then echo '${JSON.stringify(output)}'; fi`, 'PreToolUse', 'Bash');

export const ignoredHookOutput: Rule = {
  id: 'ignored-hook-output',
  severity: 'warning',
  why: "The host ignores a key that it does not know, or that is at the wrong level. One wrong value makes it drop a hook's whole output and show an error. It reads JSON only from standard output, with nothing else beside it.",
  bad: answering({ permissionDecision: 'deny' }),
  good: answering({ [SPECIFIC]: { hookEventName: 'PreToolUse', permissionDecision: 'deny' } }),
  check: (plugin) =>
    problemsForAll(hookRunsOf(plugin), objectsOf, ({ output, object }, run) => judge(output, object, run)),
};

const objectsOf = ({ outputs }: HookRun) =>
  outputs.flatMap((output) =>
    isObject(output.value) ? { output, object: output.value, place: output.value.place } : [],
  );

function judge(output: Output, object: PrintedObject, run: HookRun): Problem | undefined {
  // Exit code 2 does the work, whatever was printed.
  const exits2 = run.exits.filter(({ code }) => code === 2);
  if (exits2.some(({ printed }) => printed.includes(output))) return undefined;
  const isAnswer = object.fields.has(SPECIFIC) || blocks({ ...output, stream: 'stdout' }, run);
  if (output.stream === 'stderr') {
    return isAnswer &&
      exits2.length === 0 &&
      !run.outputs.some(({ stream, value }) => stream === 'stdout' && isObject(value))
      ? problem(object, '{', 'the host does not read JSON from standard error', 'print it to standard output')
      : undefined;
  }
  if (output.isRawObject)
    return isAnswer
      ? problem(
          object,
          '{',
          'this object is not printed as JSON, so the host ignores it',
          'serialize it before you print it',
        )
      : undefined;
  return (
    findCompany(output, run, isAnswer) ??
    findRejected(object, run) ??
    (run.isComplete ? findIgnored(object, run, exits2.length > 0) : undefined) ??
    findLostReason(output, object, run)
  );
}

/** Whatever is printed on the same way as an answer makes the whole no JSON. */
function findCompany(output: Output, { outputs }: HookRun, isAnswer: boolean): Problem | undefined {
  const others = isAnswer ? [...output.printed, ...outputs.filter(({ printed }) => printed.includes(output))] : [];
  const other = others.find(
    ({ stream, value }) =>
      stream === 'stdout' && (isObject(value) || (typeof value === 'string' && /^\s*[\p{L}\p{S}]/u.test(value))),
  );
  return (
    other && {
      at: placeAt(other.place),
      message: 'this is printed beside the JSON answer, so the host reads none of it as JSON',
      help: 'print one JSON object, and send the rest to standard error',
    }
  );
}

/** The model is given the reason of a refusal, and the user is shown `systemMessage`. */
function findLostReason(output: Output, object: PrintedObject, run: HookRun): Problem | undefined {
  const levels = [object, ...valuesAt(object, SPECIFIC).filter(isObject)];
  const hasReason = levels.some(
    ({ fields, isOpen }) =>
      isOpen || ['reason', 'permissionDecisionReason', 'additionalContext'].some((key) => fields.has(key)),
  );
  if (run.event !== 'PreToolUse' || !object.fields.has('systemMessage') || hasReason || !blocks(output, run))
    return undefined;
  return problem(
    object,
    'systemMessage',
    'the model never sees "systemMessage", so it is refused with no reason',
    'add "permissionDecisionReason"',
  );
}

function findIgnored(object: PrintedObject, run: HookRun, exits2: boolean): Problem | undefined {
  const { event, contract, outputs } = run;
  const own = contract.output ?? {};
  // A script for several hosts also says the same thing in this host's way.
  const says = (...path: string[]) =>
    outputs.some(({ stream, value }) => stream === 'stdout' && valuesAt(value, ...path).length > 0);
  const canBlock = exits2 || outputs.some((output) => blocks(output, run));
  const levels = [
    object,
    ...valuesAt(object, SPECIFIC)
      .filter(isObject)
      .filter((each) => !asksForEvent(run) || valuesAt(each, 'hookEventName').includes(event)),
  ];
  for (const level of levels) {
    const known = level === object ? HOOK_OUTPUT : own;
    for (const [key, values] of level.fields) {
      const ignored = (help: string) =>
        problem(level, key, `${event} ignores ${quote(key)}${level === object ? '' : ` in "${SPECIFIC}"`}`, help);
      const refuses = values.some((value) => typeof value === 'string' && REFUSES.test(value));
      if (
        level === object &&
        key === 'decision' &&
        !contract.takesDecision &&
        (event === 'PermissionRequest' ? !says(SPECIFIC, key) : refuses && !contract.onExit2) &&
        !asksForEvent(run)
      )
        return ignored(refusalFor(run));
      if (lookUp(known, key)) continue;
      const meantIn = (fields: Fields) => (lookUp(fields, key) ? key : nearNames(key, Object.keys(fields))[0]);
      const [inner, outer] = [meantIn(own), meantIn(HOOK_OUTPUT)];
      if (refuses || DECIDES.test(key)) {
        if (!canBlock && (refuses || !values.every((value) => value === /^(is_?)?(app|all|perm|pro)/i.test(key))))
          return ignored(refusalFor(run));
      } else if (inner && !/^(hookEventName|action|content|decision)$/.test(inner)) {
        if (!says(SPECIFIC, inner))
          return ignored(`write "${inner}" inside "${SPECIFIC}", with "hookEventName": "${event}"`);
      } else if (key === 'decision' && own.permissionDecision) {
        if (!says(SPECIFIC, 'permissionDecision')) return ignored('write "permissionDecision"');
      } else if (outer) {
        if (!says(outer) && (outer !== 'reason' || !says(SPECIFIC, 'permissionDecisionReason')))
          return ignored(
            outer === 'reason' && own.permissionDecisionReason
              ? 'write "permissionDecisionReason"'
              : `write "${outer}" at the top level`,
          );
      } else if (SPECIFIC_FIELDS.has(key) && !/^(hookEventName|action|content)$/.test(key) && !asksForEvent(run))
        return ignored('remove it, or use an event that takes it');
      else if (
        SPEAKS.test(key) &&
        own.additionalContext &&
        !says(SPECIFIC, 'additionalContext') &&
        !['systemMessage', 'reason', 'decision'].some((each) => says(each)) &&
        !canBlock
      ) {
        return ignored(`write "additionalContext" inside "${SPECIFIC}" for the model, or "systemMessage" for the user`);
      }
    }
  }
  return undefined;
}
