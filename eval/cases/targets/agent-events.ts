import { isRecord } from '../../core/objects.ts';
import { truncate } from '../../core/text.ts';
import { readSession } from '../../process/claude-code.ts';
import type { ProgramRun } from '../../process/run-program.ts';
import { CaseError, type Output } from '../case.ts';
import type { Hide } from '../secrets.ts';

const amountOf = (value: unknown): number => (typeof value === 'number' && value >= 0 ? value : 0);

/** Reads the stream-json output of one Claude Code session. */
export function readAgentEvents({ stdout, stderr, failure }: ProgramRun, hide: Hide): Output {
  const brief = (text: string) => truncate(hide(text).trim(), 300);
  const { events, result, text } = readSession(stdout);
  if (!result) throw new CaseError(`Claude Code ${failure ?? 'ended'} with no result: ${brief(stderr || stdout)}`);

  // `usage` leaves out subagents.
  const models = Object.values(isRecord(result.modelUsage) ? result.modelUsage : {}).filter(isRecord);
  const usage = isRecord(result.usage) ? result.usage : {};
  const total = (byModel: string, overall: string) =>
    models.reduce((sum, model) => sum + amountOf(model[byModel]), 0) || amountOf(usage[overall]);
  const output = {
    text,
    // Cache reads are left out: they count the whole conversation again on each turn.
    inputTokens:
      total('inputTokens', 'input_tokens') + total('cacheCreationInputTokens', 'cache_creation_input_tokens'),
    outputTokens: total('outputTokens', 'output_tokens'),
    turns: amountOf(result.num_turns),
    cost: typeof result.total_cost_usd === 'number' ? amountOf(result.total_cost_usd) : undefined,
  };

  const { plugin_errors: pluginErrors } = events.find(({ subtype }) => subtype === 'init') ?? {};
  const [unloaded] = Array.isArray(pluginErrors) ? pluginErrors.filter(isRecord) : [];
  if (unloaded)
    return { ...output, error: `Claude Code did not load the plugin whole: ${brief(String(unloaded.message))}` };
  if (result.subtype === 'error_max_turns')
    return { ...output, failure: 'the agent was stopped at the limit of turns' };
  if (result.is_error) return { ...output, error: `Claude Code: ${brief(output.text || String(result.subtype))}` };
  // As when a skill's inline command is refused. The exit code is still 0.
  if (result.num_turns === 0) return { ...output, failure: 'Claude Code ended before it asked the model' };
  return { ...output, failure: failure && `Claude Code ${failure}` };
}
