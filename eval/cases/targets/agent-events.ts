import type { ToolCall } from '../../core/cases-report.ts';
import { isRecord, listIn, recordIn, type JsonObject } from '../../core/objects.ts';
import { quote, truncate } from '../../core/text.ts';
import { readSession } from '../../process/claude-code.ts';
import type { ProgramRun } from '../../process/run-program.ts';
import { costOf } from '../../providers/models.ts';
import { CaseError, type CaseInput, type Output } from '../case.ts';
import type { OwnSkill } from '../own-skills.ts';
import type { Hide } from '../secrets.ts';
import { readSkills } from './agent-skills.ts';

const amountOf = (value: unknown): number => (typeof value === 'number' && value >= 0 ? value : 0);
const recordsIn = (value: unknown): JsonObject[] => listIn(value).filter(isRecord);

/** What a session has done so far, and whether that already settles its case. */
export function readProgress(events: readonly JsonObject[], input: CaseInput, own: readonly OwnSkill[]) {
  const init = events.find(({ subtype }) => subtype === 'init');
  const toolCalls = toolCallsIn(events);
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

/** Those of subagents too. */
function toolCallsIn(events: readonly JsonObject[]): ToolCall[] {
  const blocks = events.flatMap(({ message }) => recordsIn(recordIn(message).content));
  const results = new Map(blocks.filter(({ type }) => type === 'tool_result').map((each) => [each.tool_use_id, each]));
  return blocks
    .filter(({ type }) => type === 'tool_use')
    .map(({ id, name, input }) => {
      const { content, is_error: failed } = results.get(id) ?? {};
      const result = Array.isArray(content)
        ? recordsIn(content)
            .map(({ text }) => text ?? '')
            .join('\n')
        : content;
      return {
        name: String(name),
        input,
        ...(typeof result === 'string' && { result }),
        ...(failed === true && { failed }),
      };
    });
}

/** Reads the stream-json output of one Claude Code session. */
export function readAgentEvents(run: ProgramRun, input: CaseInput, own: readonly OwnSkill[], hide: Hide): Output {
  const { stdout, stderr, failure } = run;
  const brief = (text: string) => truncate(hide(text).trim(), 300);
  const { events, result, text } = readSession(stdout);
  const { toolCalls, skills, error, isSettled } = readProgress(events, input, own);
  const output = { text, toolCalls, skills, ...(result ? usageOfResult(result) : usageOfMessages(events)) };
  if (isSettled) return { ...output, error: error && brief(error) };
  if (!result) throw new CaseError(`Claude Code ${failure ?? 'ended'} with no result: ${brief(stderr || stdout)}`);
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

/** A session that was ended early has no result, so its cost is worked out at list price. */
export function usageOfMessages(events: readonly JsonObject[]) {
  // Each block of a message is an event of its own, and repeats the message's usage.
  const replies = events.filter(({ type }) => type === 'assistant').map(({ message }) => recordIn(message));
  const messages = [...new Map(replies.map((message) => [message.id, message])).values()];
  const total = (key: string) => messages.reduce((sum, { usage }) => sum + amountOf(recordIn(usage)[key]), 0);
  const tokens = {
    inputTokens: total('input_tokens') + total('cache_creation_input_tokens'),
    outputTokens: total('output_tokens'),
  };
  return { ...tokens, turns: messages.length, cost: costOf(String(messages[0]?.model), tokens) };
}
