import { SPECIFIC } from '../../../core/host/hook-output.ts';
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
import { findIgnored } from './ignored-keys.ts';
import { findRejected, problemAtKey } from './rejected-output.ts';

const answering = (output: object) =>
  hook(`if grep -q 'rm -rf'; then echo '${JSON.stringify(output)}'; fi`, 'PreToolUse', 'Bash');

export const ignoredHookOutput: Rule = {
  id: 'ignored-hook-output',
  severity: 'warning',
  why: "Claude Code ignores a key that it does not know, or that is at the wrong level. One wrong value makes it drop a hook's whole output and show an error. It reads JSON only from standard output, with nothing else beside it.",
  bad: answering({ permissionDecision: 'deny' }),
  good: answering({ [SPECIFIC]: { hookEventName: 'PreToolUse', permissionDecision: 'deny' } }),
  check: (plugin) =>
    problemsForAll(hookRunsOf(plugin), objectsOf, ({ output, object }, run) => judge(output, object, run)),
};

/** One function often prints the answers for several events, and is given the event's name. */
const objectsOf = ({ outputs }: HookRun) =>
  outputs.flatMap((output) => {
    const { value } = output;
    if (!isObject(value)) return [];
    return { output, object: value, place: value.place, variant: valuesAt(value, SPECIFIC, 'hookEventName').join() };
  });

function judge(output: Output, object: PrintedObject, run: HookRun): Problem | undefined {
  // Exit code 2 does the work, whatever was printed.
  const exits2 = run.exits.filter(({ code }) => code === 2);
  if (exits2.some(({ printed }) => printed.includes(output))) return undefined;
  const isAnswer = object.fields.has(SPECIFIC) || blocks({ ...output, stream: 'stdout' }, run);
  if (output.stream === 'stderr') {
    return isAnswer &&
      exits2.length === 0 &&
      !run.outputs.some(({ stream, value }) => stream === 'stdout' && isObject(value))
      ? problemAtKey(object, '{', 'Claude Code does not read JSON from standard error', 'print it to standard output')
      : undefined;
  }
  if (output.isRawObject)
    return isAnswer
      ? problemAtKey(
          object,
          '{',
          'this object is not printed as JSON, so Claude Code ignores it',
          'serialize it before you print it',
        )
      : undefined;
  return (
    findCompany(output, run, isAnswer) ??
    doubtedIfForOthers(findRejected(object, run), output, run) ??
    (run.isComplete ? findIgnored(object, run) : undefined) ??
    findLostReason(output, object, run)
  );
}

/** A script that is told its mode or asks for its event, and has a refusal that the host heeds, may serve several hosts. */
function doubtedIfForOthers(problem: Problem | undefined, output: Output, run: HookRun): Problem | undefined {
  const { handler, outputs } = run;
  const hasModes = asksForEvent(run) || /[\s"]--\w/.test(JSON.stringify(handler.value));
  const isHeeded = (other: Output) => isObject(other.value) && blocks(other, run) && !findRejected(other.value, run);
  const isForOthers =
    problem &&
    hasModes &&
    output.place.file !== handler.file &&
    !valuesAt(output.value, SPECIFIC).length &&
    outputs.some(isHeeded);
  return isForOthers ? { ...problem, doubt: 'this answer may be for another program than Claude Code' } : problem;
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
      message: 'this is printed beside the JSON answer, so Claude Code reads none of it as JSON',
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
  if (
    !run.contract.isGuard ||
    !run.contract.takesDecision ||
    !object.fields.has('systemMessage') ||
    hasReason ||
    !blocks(output, run)
  )
    return undefined;
  return problemAtKey(
    object,
    'systemMessage',
    'the model never sees "systemMessage", so it is refused with no reason',
    'add "permissionDecisionReason"',
  );
}
