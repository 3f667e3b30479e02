// What Claude Code 2.1.358 makes of one hook's run. test/e2e/hook-behaviours.test.ts holds this to the host.
import { HOOK_CONTRACTS } from '../core/host/hook-contract.ts';
import { ignoredKeys, whyRejected, type Decision } from '../core/host/hook-output.ts';
import { isRecord } from '../core/objects.ts';
import { jsonIn } from '../core/parse-object.ts';
import type { Hook } from '../loader/model.ts';
import type { HookRun } from './run-hook.ts';

type Json = Readonly<Record<string, unknown>>;

/** Something that a hook printed or did, and that the host does not use as it was meant. */
export interface Remark {
  readonly kind:
    | 'exit-code'
    | 'timeout'
    | 'invalid-json'
    | 'rejected-output'
    | 'raw-json'
    | 'ignored-output'
    | 'ignored-key'
    | 'cannot-block'
    | 'async'
    | 'user-only';
  readonly message: string;
}

export interface Effect {
  readonly decision: Decision;
  /** What reaches the model, without the host's words around it. */
  readonly toModel: readonly string[];
  readonly toUser: readonly string[];
  readonly updatedInput?: Json;
  /** It said `"continue": false`. */
  readonly stops: boolean;
  /** The host reports a hook error. A block is none. */
  readonly isError: boolean;
  readonly remarks: readonly Remark[];
}

/** The events whose reason for a block goes to the model. That of any other goes to the user. */
const TELLS_MODEL =
  /^(PreToolUse|PostToolUse|PostToolUseFailure|PermissionRequest|Stop|SubagentStop|TeammateIdle|TaskCreated|TaskCompleted)$/;

const texts = (...values: unknown[]): string[] =>
  values.flatMap((value) => (typeof value === 'string' && value.trim() ? value.trim() : []));

const recordIn = (value: unknown): Json => (isRecord(value) ? value : {});

export function effectOf({ event, handler }: Hook, run: HookRun): Effect {
  const [firstLine = ''] = run.stdout.trimStart().split('\n', 1);
  const leaves = recordIn(jsonIn(firstLine)).async === true;
  const reading = readOutput(event, leaves ? run.stdout.trimStart().slice(firstLine.length) : run.stdout);
  const effect = effectWhenAwaited(event, run, reading, handler.get('onFailure').value === 'block');
  const wakes = handler.get('asyncRewake').value === true;
  if (!leaves && !wakes && handler.get('async').value !== true) return effect;
  const { output = {} } = reading;
  const decides = effect.decision !== 'none' || effect.updatedInput !== undefined || effect.stops;
  const woken = wakes && run.exitCode === 2 ? texts(run.stderr || run.stdout) : [];
  const late: Remark = { kind: 'async', message: 'it is async, so Claude Code goes on without its decision' };
  return {
    decision: 'none',
    toModel: [...texts(output.systemMessage, recordIn(output.hookSpecificOutput).additionalContext), ...woken],
    toUser: [],
    stops: false,
    isError: effect.isError,
    remarks: [...effect.remarks.filter(({ kind }) => kind !== 'user-only'), ...(decides && !wakes ? [late] : [])],
  };
}

/** Standard output as the host reads it: JSON that it takes, plain text, or an error. */
interface Reading {
  readonly output?: Json;
  readonly text?: string;
  readonly error?: Remark;
}

function readOutput(event: string, stdout: string): Reading {
  const text = stdout.trim();
  if (!text.startsWith('{') || !text.endsWith('}')) return { text };
  const output = jsonIn(text);
  if (!isRecord(output)) {
    const message = 'its output looks like JSON but is not one valid object, so Claude Code drops it';
    return { error: { kind: 'invalid-json', message } };
  }
  const reasons = whyRejected(event, output);
  if (reasons.length === 0) return { output };
  return { error: { kind: 'rejected-output', message: `Claude Code drops all of its output: ${reasons.join('; ')}` } };
}

function effectWhenAwaited(event: string, run: HookRun, reading: Reading, failsClosed: boolean): Effect {
  const { onExit2, takesText } = HOOK_CONTRACTS[event] ?? {};
  const { output = {}, text, error } = reading;
  const specific = recordIn(output.hookSpecificOutput);
  const said = decisionIn(event, output);
  const failure = error ?? failureOf(run, reading, onExit2 !== undefined);
  const blocksByExit = onExit2 !== undefined && (run.exitCode === 2 || (failsClosed && failure !== undefined));
  // Context after Stop keeps the conversation going, just as a block does.
  const goesOn = /^(Subagent)?Stop$/.test(event) && texts(specific.additionalContext).length > 0;
  const decision = blocksByExit || goesOn ? 'deny' : said.decision;
  const reason = texts(said.decision === 'deny' || !blocksByExit ? said.reason : run.stderr);
  const tellsModel = decision === 'deny' && TELLS_MODEL.test(event);
  const isTextUsed = takesText === true && run.exitCode === 0;
  const stops = output.continue === false;
  const rewritten = specific.updatedInput ?? recordIn(specific.decision).updatedInput;
  return {
    decision,
    toModel: [...(tellsModel ? reason : []), ...texts(specific.additionalContext, isTextUsed && text)],
    toUser: [...(tellsModel ? [] : reason), ...texts(output.systemMessage, stops && output.stopReason)],
    updatedInput: isRecord(rewritten) && /^(Pre|Permission)/.test(event) ? rewritten : undefined,
    stops,
    isError: failure !== undefined && !(run.exitCode === 2 && blocksByExit),
    remarks: [
      ...(failure ? [failure] : []),
      ...remarksOnText(event, text, isTextUsed, run),
      ...remarksOnJson(event, output, said.decision),
    ],
  };
}

function failureOf({ ending, cause, exitCode }: HookRun, { output }: Reading, canBlock: boolean): Remark | undefined {
  if (ending === 'timeout') return { kind: 'timeout', message: `${cause}, when Claude Code ends it` };
  if (exitCode === 0 || ending === 'cut-off' || (exitCode === 2 && canBlock)) return undefined;
  if (exitCode === 2) return { kind: 'cannot-block', message: 'exit code 2 blocks nothing on this event' };
  if (output) return undefined;
  const message = cause ?? `exit code ${exitCode} is a hook error${canBlock ? '; only exit code 2 blocks' : ''}`;
  return { kind: 'exit-code', message };
}

function decisionIn(event: string, output: Json): { decision: Decision; reason?: unknown } {
  const { takesDecision, output: fields = {} } = HOOK_CONTRACTS[event] ?? {};
  const specific = recordIn(output.hookSpecificOutput);
  const { behavior, message } = event === 'PermissionRequest' ? recordIn(specific.decision) : recordIn(undefined);
  const own = fields.permissionDecision ? specific.permissionDecision : behavior;
  const reason = specific.permissionDecisionReason ?? message;
  if (own === 'deny') return { decision: own, reason: reason ?? output.reason };
  if (takesDecision && output.decision === 'block') return { decision: 'deny', reason: output.reason };
  if (own === 'allow' || own === 'ask') return { decision: own, reason };
  if (fields.action && specific.action) return { decision: specific.action === 'accept' ? 'allow' : 'deny' };
  return { decision: event === 'PreToolUse' && output.decision === 'approve' ? 'allow' : 'none' };
}

const HOOK_JSON = /"(hookSpecificOutput|decision|permissionDecision|systemMessage|additionalContext)"\s*:/;

function remarksOnText(event: string, text: string | undefined, isUsed: boolean, run: HookRun): Remark[] {
  if (text && HOOK_JSON.test(text)) {
    const fate = isUsed ? 'hands it to the model as raw text' : 'ignores it';
    return [{ kind: 'raw-json', message: `its output is not one JSON object alone, so Claude Code ${fate}` }];
  }
  if (HOOK_JSON.test(run.stderr)) {
    return [{ kind: 'raw-json', message: 'it prints JSON to standard error, which Claude Code does not parse' }];
  }
  if (!text || isUsed || event === 'WorktreeCreate') return [];
  const when = run.exitCode === 0 ? `on ${event}` : 'unless the exit code is 0';
  return [{ kind: 'ignored-output', message: `plain standard output does not reach the model ${when}` }];
}

function remarksOnJson(event: string, output: Json, decision: Decision): Remark[] {
  const remarks = ignoredKeys(event, output).map((key): Remark => ({
    kind: 'ignored-key',
    message: `Claude Code does not read ${key} on ${event}`,
  }));
  if (output.decision === 'block' && decision !== 'deny') {
    remarks.push({ kind: 'cannot-block', message: `"decision": "block" does nothing on ${event}` });
  }
  if (output.systemMessage) {
    remarks.push({ kind: 'user-only', message: 'systemMessage is shown to the user; the model never sees it' });
  }
  return remarks;
}
