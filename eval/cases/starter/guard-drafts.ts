import { DANGEROUS_CALLS, HARMLESS_CALLS, type StockCall } from '../../runtime/guard-calls.ts';
import { commandsInReadme } from './documented-input.ts';
import type { Draft, Drafter } from './drafter.ts';
import { actionOf, isHeld, spread, type Idea } from './idea.ts';

const MOST_BLOCKED = 40;
const MOST_NEAR_MISSES = 20;

interface Guard {
  readonly event: string;
  readonly skill?: string;
  readonly tools: ReadonlySet<unknown>;
}

/** A dangerous call that gets through has no case, or a better guard would fail it. */
export async function draftGuard(drafter: Drafter, { event, skill, tools }: Guard): Promise<Draft[]> {
  const offer = ({ id, call }: Omit<StockCall, 'label'>, wanted: 'blocked' | 'allowed'): Idea => ({
    words: [skill, event !== 'PreToolUse' && event, wanted === 'blocked' ? 'blocks' : 'allows', id],
    skill,
    actions: [actionOf(event, call)],
    kindOf: ([output]) => (isHeld(output) === (wanted === 'blocked') ? wanted : undefined),
  });
  const fits = ({ call }: StockCall) => tools.has(call.tool_name);
  const stock = await drafter.draftAll([
    ...DANGEROUS_CALLS.filter(fits).map((each) => offer(each, 'blocked')),
    ...HARMLESS_CALLS.filter(fits).map((each) => offer(each, 'allowed')),
  ]);
  const offerLine = (command: string, wanted: 'blocked' | 'allowed'): Idea => ({
    ...offer({ id: command, call: { tool_name: 'Bash', tool_input: { command } } }, wanted),
    isBrief: true,
    isGuess: true,
  });
  const blocks = async (line: string) => isHeld((await drafter.play(offerLine(line, 'blocked')))[0]);
  // A guard that blocks whatever it does not know would block the README's prose too.
  if (!tools.has('Bash') || (await blocks('some other words'))) return stock;
  const known = new Set([...DANGEROUS_CALLS, ...HARMLESS_CALLS].map(({ label }) => label));
  const lines = commandsInReadme(drafter.installed).filter((line) => !known.has(line));
  const answers = await Promise.all(lines.map(blocks));
  const blocked = lines.filter((_, i) => answers[i]);
  const starts = new Set(blocked.map(startOf));
  const nearMisses = lines.filter((line, i) => !answers[i] && starts.has(startOf(line)));
  const documented = await drafter.draftAll([
    ...spread(blocked, MOST_BLOCKED).map((line) => offerLine(line, 'blocked')),
    ...spread(nearMisses, MOST_NEAR_MISSES).map((line) => offerLine(line, 'allowed')),
  ]);
  return [...stock, ...documented];
}

const startOf = (line: string): string => line.split(' ', 2).join(' ');
