// What Claude Code 2.1.358 makes of one hook's run. test/e2e/hook-behaviours.test.ts holds this to the host.
import { isStopEvent } from '../core/host/events.ts';
import { HOOK_CONTRACTS } from '../core/host/hook-contract.ts';
import { wrongFields, type Decision } from '../core/host/hook-output.ts';
import { TOOL_INPUTS } from '../core/host/tools.ts';
import { isRecord, jsonIn, lookUp, recordIn, type JsonObject } from '../core/objects.ts';
import { runsInBackground } from '../loader/hooks.ts';
import type { Hook } from '../loader/model.ts';
import type { HookInput } from './hook-input.ts';
import {
  failureOf,
  MOST_CONTEXT,
  PREVIEW,
  remarksOnJson,
  remarksOnLength,
  remarksOnText,
  type Remark,
} from './hook-remarks.ts';
import { readOutput, type Reading } from './read-output.ts';
import type { HookRun } from './run-hook.ts';

export interface Effect {
  readonly decision: Decision;
  /** What reaches the model, without the host's words around it. */
  readonly toModel: readonly string[];
  readonly toUser: readonly string[];
  readonly updatedInput?: JsonObject;
  /** It said `"continue": false`. */
  readonly stops: boolean;
  /** The host reports a hook error. A block is none. */
  readonly isError: boolean;
  readonly remarks: readonly Remark[];
}

/** The events whose reason for a block goes to the model. That of any other goes to the user. */
const TELLS_MODEL =
  /^(PreToolUse|PostToolUse|PostToolUseFailure|PermissionRequest|PreSkillShellCommand|Stop|SubagentStop|TeammateIdle|TaskCreated|TaskCompleted)$/;

/** The output of these steers the summary, or is kept with the command. That of SessionStart and its kin is context. */
const COMPACTS = /^(Pre|Post)Compact$/;

/** Here the host itself tells a missing script from a block, which would otherwise lock the user out. */
const FORGIVES_MISSING = /^(Stop|SubagentStop|TaskCompleted|TeammateIdle|UserPromptSubmit)$/;

const texts = (...values: unknown[]): string[] =>
  values.flatMap((value) => (typeof value === 'string' && value.trim() ? value.trim() : []));

export function effectOf(hook: Hook, run: HookRun, input: HookInput): Effect {
  const { event, handler } = hook;
  const [firstLine = ''] = run.stdout.trimStart().split('\n', 1);
  const leaves = recordIn(jsonIn(firstLine)).async === true;
  const reading = readOutput(event, leaves ? run.stdout.trimStart().slice(firstLine.length) : run.stdout);
  const effect = effectWhenAwaited(input, run, reading, handler.get('onFailure').value === 'block');
  if (!leaves && !runsInBackground(hook)) return effect;
  const wakes = handler.get('asyncRewake').value === true;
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

function effectWhenAwaited(input: HookInput, run: HookRun, reading: Reading, failsClosed: boolean): Effect {
  const event = input.hook_event_name;
  const { onExit2, takesText } = HOOK_CONTRACTS[event] ?? {};
  const { output = {}, text, error } = reading;
  const specific = recordIn(output.hookSpecificOutput);
  const rewritten = specific.updatedInput ?? recordIn(specific.decision).updatedInput;
  const updatedInput = isRecord(rewritten) && /^(Pre|Permission)/.test(event) ? rewritten : undefined;
  const misfit = updatedInput && misfitOf(updatedInput, String(input.tool_name));
  const said: ReturnType<typeof decisionIn> = misfit ? { decision: 'deny' } : decisionIn(event, output);
  const { newOutput, misshapen } = newOutputIn(specific, input);
  const isForgiven = FORGIVES_MISSING.test(event) && text === '' && /no such file|can't open/i.test(run.stderr);
  const exitBlocks = onExit2 !== undefined && run.exitCode === 2 && !isForgiven;
  const failure =
    error ??
    misfit ??
    misshapen ??
    (exitBlocks ? undefined : failureOf(run, reading.output !== undefined, onExit2 !== undefined));
  const blocksByExit = exitBlocks || (onExit2 !== undefined && failsClosed && failure !== undefined);
  // Context after Stop keeps the conversation going, just as a block does.
  const goesOn = isStopEvent(event) && texts(specific.additionalContext).length > 0;
  const decision = blocksByExit || goesOn ? 'deny' : said.decision;
  const reason = texts(said.decision === 'deny' || !blocksByExit ? said.reason : run.stderr);
  const tellsModel = decision === 'deny' && TELLS_MODEL.test(event);
  const isTextUsed = (takesText === true || COMPACTS.test(event)) && run.exitCode === 0;
  const stops = output.continue === false;
  // Setup takes context by its types, but none of it was seen to reach the model.
  const context = texts(event !== 'Setup' && specific.additionalContext, isTextUsed && text);
  const isVainBlock = output.decision === 'block' && decision !== 'deny';
  return {
    decision,
    toModel: [
      ...(tellsModel ? reason : []),
      ...context.map((each) => (each.length > MOST_CONTEXT ? each.slice(0, PREVIEW) : each)),
      ...texts(newOutput),
    ],
    toUser: [...(tellsModel ? [] : reason), ...texts(output.systemMessage, stops && output.stopReason)],
    updatedInput,
    stops,
    isError: (failure !== undefined && !exitBlocks) || (isVainBlock && event !== 'PermissionRequest'),
    remarks: [
      ...(failure ? [failure] : []),
      ...remarksOnText(event, text, isTextUsed, run),
      ...remarksOnJson(event, output, isVainBlock),
      ...context.flatMap(remarksOnLength),
    ],
  };
}

/** A rewrite takes the place of the whole input. */
function misfitOf(rewritten: JsonObject, tool: string): Remark | undefined {
  const [problem] = wrongFields(rewritten, lookUp(TOOL_INPUTS, tool) ?? {}, 'updatedInput.');
  return problem ? { kind: 'rejected-output', message: `Claude Code fails the call: ${problem}` } : undefined;
}

/** A built-in tool's output can be replaced only by one of its own shape. */
function newOutputIn(specific: JsonObject, input: HookInput): { newOutput?: string; misshapen?: Remark } {
  const isOfServer = String(input.tool_name).startsWith('mcp__');
  const value = specific.updatedToolOutput ?? (isOfServer ? specific.updatedMCPToolOutput : undefined);
  if (value === undefined || input.hook_event_name !== 'PostToolUse') return {};
  if (isOfServer || isRecord(value)) return { newOutput: typeof value === 'string' ? value : JSON.stringify(value) };
  const message = 'Claude Code drops updatedToolOutput, which must have the shape of tool_response';
  return { misshapen: { kind: 'rejected-output', message } };
}

function decisionIn(event: string, output: JsonObject): { decision: Decision; reason?: unknown } {
  const { takesDecision, output: fields = {} } = HOOK_CONTRACTS[event] ?? {};
  const specific = recordIn(output.hookSpecificOutput);
  const { behavior, message } = recordIn(fields.decision && specific.decision);
  const own = fields.permissionDecision ? specific.permissionDecision : behavior;
  const reason = specific.permissionDecisionReason ?? message;
  if (own === 'deny') return { decision: own, reason: reason ?? output.reason };
  if (takesDecision && output.decision === 'block') return { decision: 'deny', reason: output.reason };
  if (own === 'allow' || own === 'ask') return { decision: own, reason };
  if (fields.action && specific.action) return { decision: specific.action === 'accept' ? 'allow' : 'deny' };
  return { decision: event === 'PreToolUse' && output.decision === 'approve' ? 'allow' : 'none' };
}
