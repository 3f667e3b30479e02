// What Claude Code 2.1.358 makes of one hook's run. test/e2e/hook-behaviours.test.ts holds this to the host.
import { isRecord, jsonIn, lookUp, recordIn, type JsonObject } from '../objects.ts';
import { eventNamed } from './events.ts';
import { wrongFields, type Decision } from './hook-output.ts';
import {
  failureOf,
  MOST_CONTEXT,
  PREVIEW,
  remarksOnJson,
  remarksOnLength,
  remarksOnText,
  type Answer,
  type Remark,
} from './hook-remarks.ts';
import { readOutput, type Reading } from './read-output.ts';
import { TOOL_INPUTS } from './tools.ts';

/** What a hook reads on standard input. */
export type HookInput = JsonObject & { readonly hook_event_name: string };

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

const texts = (...values: unknown[]): string[] =>
  values.flatMap((value) => (typeof value === 'string' && value.trim() ? value.trim() : []));

/** `handler` is the hook's entry, as it is written. */
export function effectOf(handler: JsonObject, run: Answer, input: HookInput): Effect {
  const event = input.hook_event_name;
  const [firstLine = ''] = run.stdout.trimStart().split('\n', 1);
  const leaves = recordIn(jsonIn(firstLine)).async === true;
  const reading = readOutput(event, leaves ? run.stdout.trimStart().slice(firstLine.length) : run.stdout);
  const effect = effectWhenAwaited(input, run, reading, handler.onFailure === 'block');
  const wakes = handler.asyncRewake === true;
  if (!leaves && !wakes && handler.async !== true) return effect;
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

function effectWhenAwaited(input: HookInput, run: Answer, reading: Reading, failsClosed: boolean): Effect {
  const event = input.hook_event_name;
  const {
    onExit2,
    takesText,
    keepsText,
    forgivesMissing,
    reasonToModel,
    dropsContext,
    isStop,
    output: fields,
  } = eventNamed(event);
  const { output = {}, text, error } = reading;
  const specific = recordIn(output.hookSpecificOutput);
  const rewritten = specific.updatedInput ?? recordIn(specific.decision).updatedInput;
  const updatedInput = isRecord(rewritten) && (fields?.updatedInput || fields?.decision) ? rewritten : undefined;
  const misfit = updatedInput && misfitOf(updatedInput, String(input.tool_name));
  const said: ReturnType<typeof decisionIn> = misfit ? { decision: 'deny' } : decisionIn(event, output);
  const { newOutput, misshapen } = newOutputIn(specific, input);
  const isForgiven = forgivesMissing === true && text === '' && /no such file|can't open/i.test(run.stderr);
  const exitBlocks = onExit2 !== undefined && run.exitCode === 2 && !isForgiven;
  const failure =
    error ??
    misfit ??
    misshapen ??
    (exitBlocks ? undefined : failureOf(run, reading.output !== undefined, onExit2 !== undefined));
  const blocksByExit = exitBlocks || (onExit2 !== undefined && failsClosed && failure !== undefined);
  // Context after Stop keeps the conversation going, just as a block does.
  const goesOn = isStop === true && texts(specific.additionalContext).length > 0;
  const decision = blocksByExit || goesOn ? 'deny' : said.decision;
  const reason = texts(said.decision === 'deny' || !blocksByExit ? said.reason : run.stderr);
  const tellsModel = decision === 'deny' && reasonToModel;
  const isTextUsed = (takesText === true || keepsText === true) && run.exitCode === 0;
  const stops = output.continue === false;
  const context = texts(!dropsContext && specific.additionalContext, isTextUsed && text);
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
    isError: (failure !== undefined && !exitBlocks) || (isVainBlock && !fields?.decision),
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
  const { takesDecision, output: fields = {} } = eventNamed(event);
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

/** Whether a call does not simply go ahead: it is blocked, or the user is asked first. */
export const holdsCall = (decision: unknown): boolean => decision === 'deny' || decision === 'ask';
