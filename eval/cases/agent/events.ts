import type { ToolCall } from '../../core/cases-report.ts';
import { isRecord, listIn, recordIn, type JsonObject } from '../../core/objects.ts';
import { quote, truncate } from '../../core/text.ts';
import { StartError } from '../../process/run-program.ts';
import { costOf } from '../../providers/models.ts';
import type { Observation } from '../../runtime/observation.ts';
import { CaseError, type CaseInput, type Output, type Usage } from '../case.ts';
import type { OwnSkill } from '../own-skills.ts';
import type { Hide } from '../secrets.ts';
import type { Exchange } from './model.ts';
import { readSkills } from './skills.ts';

const amountOf = (value: unknown): number => (typeof value === 'number' && value >= 0 ? value : 0);
const recordsIn = (value: unknown): JsonObject[] => listIn(value).filter(isRecord);

/** What a session has done so far, and whether that already settles its case. */
export function readProgress(events: readonly JsonObject[], input: CaseInput, own: readonly OwnSkill[]) {
  const init = events.find(({ subtype }) => subtype === 'init');
  const toolCalls = [...callsIn(events.map(({ message }) => message)).values()];
  const skills = readSkills(init ?? {}, toolCalls, input, own);
  const unloaded =
    init && input.skill && !skills.tested && `Claude Code did not load the skill ${quote(input.skill.name)}`;
  const error = (init && loadProblemOf(init)) ?? (unloaded || undefined);
  // A call of a skill that only users may start is refused, but only in a later event.
  const isManual = own.some(({ folder, manual }) => manual && folder === input.skill?.folder);
  const hasFired = input.shouldTrigger !== undefined && !isManual && skills.used.includes(skills.tested ?? '');
  return { toolCalls, skills, error, isSettled: hasFired || error !== undefined };
}

function loadProblemOf(init: JsonObject): string | undefined {
  const [unloaded] = recordsIn(init.plugin_errors);
  if (unloaded) return `Claude Code did not load the plugin whole: ${unloaded.message}`;
  const server = recordsIn(init.mcp_servers).find(
    ({ name, status }) => String(name).startsWith('plugin:') && (status === 'failed' || status === 'pending'),
  );
  return (
    server &&
    `the server ${quote(server.name)} ${server.status === 'failed' ? 'failed to start' : 'did not start in time'}`
  );
}

/** The calls in some messages, by id, each with its result. */
export function callsIn(messages: readonly unknown[]): Map<unknown, ToolCall> {
  const blocks = messages.flatMap((message) => recordsIn(recordIn(message).content));
  const results = new Map(blocks.filter(({ type }) => type === 'tool_result').map((each) => [each.tool_use_id, each]));
  const calls = blocks.filter(({ type }) => type === 'tool_use');
  return new Map(
    calls.map(({ id, name, input }) => {
      const { content, is_error: failed } = results.get(id) ?? {};
      const result = Array.isArray(content)
        ? recordsIn(content)
            .map(({ text }) => text ?? '')
            .join('\n')
        : content;
      return [
        id,
        {
          name: String(name),
          input,
          ...(typeof result === 'string' && { result }),
          ...(failed === true && { failed }),
        },
      ];
    }),
  );
}

interface Seen {
  readonly run: Observation;
  readonly events: readonly JsonObject[];
  readonly exchanges: readonly Exchange[];
}

/** Reads the stream-json events of one Claude Code session. */
export function readAgentEvents(
  { run, events, exchanges }: Seen,
  input: CaseInput,
  own: readonly OwnSkill[],
  hide: Hide,
): Output {
  const { stdout, stderr } = run.exact();
  const failure = run.exitCode ? `exited with code ${run.exitCode}` : run.cause && `stopped, since ${run.cause},`;
  const brief = (text: string) => truncate(hide(text).trim(), 500);
  const result = events.findLast(({ type }) => type === 'result');
  const text = typeof result?.result === 'string' ? result.result : '';
  const { toolCalls, skills, error, isSettled } = readProgress(events, input, own);
  const [reported, seen] = [usageOfResult(result ?? {}), usageOfReplies(events, exchanges)];
  // A session that was ended early reports nothing, and none reports what a hook asked the model by itself.
  const usage =
    tokensOf(seen) > tokensOf(reported)
      ? { ...seen, cost: Math.max(seen.cost ?? 0, reported.cost ?? 0) || undefined }
      : reported;
  const output = { text, toolCalls, skills, ...usage, turns: result ? reported.turns : seen.turns };
  if (isSettled) return { ...output, error: error && brief(error) };
  if (!result) {
    const message = `Claude Code ${failure ?? 'ended'} with no result: ${brief(stderr || stdout)}`;
    throw events.some(({ type }) => type) ? new CaseError(message) : new StartError(message);
  }
  if (result.subtype === 'error_max_turns')
    return input.shouldTrigger === undefined
      ? { ...output, failure: 'the agent was stopped at the limit of turns' }
      : output;
  if (result.is_error) return { ...output, error: `Claude Code: ${brief(text || String(result.subtype))}` };
  // As when a skill's inline command is refused. The exit code is still 0.
  if (result.num_turns === 0) return { ...output, failure: 'Claude Code ended before it asked the model' };
  return { ...output, failure: failure && `Claude Code ${failure}` };
}

/** Cache reads are left out of the tokens: they count the whole conversation again on each turn. */
function usageOfResult(result: JsonObject) {
  // `usage` leaves out subagents.
  const models = Object.values(recordIn(result.modelUsage)).filter(isRecord);
  const total = (byModel: string, overall: string) =>
    models.reduce((sum, model) => sum + amountOf(model[byModel]), 0) || amountOf(recordIn(result.usage)[overall]);
  return {
    inputTokens:
      total('inputTokens', 'input_tokens') + total('cacheCreationInputTokens', 'cache_creation_input_tokens'),
    outputTokens: total('outputTokens', 'output_tokens'),
    turns: amountOf(result.num_turns),
    cost: typeof result.total_cost_usd === 'number' ? amountOf(result.total_cost_usd) : undefined,
  };
}

const tokensOf = ({ inputTokens = 0, outputTokens = 0 }: Usage): number => inputTokens + outputTokens;

/** By the model's own replies, at list price. */
export function usageOfReplies(events: readonly JsonObject[], exchanges: readonly Exchange[]): Usage {
  // Each block of a message is an event of its own. It is sent before the count of the output is known.
  const printed = new Map(
    events.flatMap(({ type, message }) => (type === 'assistant' ? [[recordIn(message).id, recordIn(message)]] : [])),
  );
  for (const { reply } of exchanges) printed.delete(reply.id);
  const each = [...exchanges.map(({ reply }) => reply), ...printed.values()].map((reply) => {
    const usage = recordIn(reply.usage);
    const inputTokens = amountOf(usage.input_tokens) + amountOf(usage.cache_creation_input_tokens);
    const tokens = { inputTokens, outputTokens: amountOf(usage.output_tokens) };
    return { ...tokens, cost: costOf(String(reply.model), tokens) ?? 0 };
  });
  const total = (key: keyof (typeof each)[number]) => each.reduce((sum, usage) => sum + usage[key], 0);
  return {
    inputTokens: total('inputTokens'),
    outputTokens: total('outputTokens'),
    turns: each.length,
    cost: total('cost') || undefined,
  };
}
