import { recordIn, type JsonObject } from '../../core/objects.ts';
import type { Outline } from '../../runtime/mcp/tool-breaks.ts';
import { toolNameOf } from '../../runtime/mcp/tool-names.ts';
import type { Draft, Drafter } from './drafter.ts';
import type { Idea } from './idea.ts';

const MOST_CALLS = 40;
/** Many tools report their trouble as a plain result, and it may be this machine's. */
const TROUBLE = /\b(error|fail(ed|ure)|not (found|installed|available|running)|cannot|could not|unable)\b/i;

/** Each server's list, and the tools that work on made-up arguments. No tool is called outside the sandbox. */
export async function draftServers(
  drafter: Drafter,
  isSandboxed: boolean,
): Promise<{ drafts: Draft[]; tools: string[] }> {
  const { plugin } = drafter.installed;
  const drafts: Draft[] = [];
  const tools: string[] = [];
  for (const server of new Set(plugin.mcpServers.map(({ key }) => key))) {
    const list = await drafter.draft({
      words: [server, 'tools'],
      actions: [{ kind: 'list', server }],
      kindOf: ([output]) => (Object.keys(output?.tools ?? {}).length > 0 ? 'server' : undefined),
    });
    if (!list) continue;
    const offered = Object.entries(recordIn(list.expects[0]?.toolsOffered) as Record<string, Outline>);
    const calls = offered.slice(0, isSandboxed ? MOST_CALLS : 0).map(([tool, outline]): Idea => ({
      words: [server, tool],
      actions: [{ kind: 'call', server, tool, arguments: argumentsFor(outline) }],
      kindOf: ([output]) => (output?.needsMore || TROUBLE.test(output?.text ?? '') ? undefined : 'tool'),
      isGuess: true,
    }));
    drafts.push(list, ...(await drafter.draftAll(calls)));
    tools.push(...offered.map(([tool]) => toolNameOf(plugin, server, tool)));
  }
  return { drafts, tools };
}

const argumentsFor = ({ properties = {}, required = [] }: Outline): JsonObject =>
  Object.fromEntries(required.map((name) => [name, valueFor(properties[name] ?? {})]));

function valueFor(outline: Outline): unknown {
  const [type] = [outline.type ?? 'string'].flat();
  if (outline.enum) return outline.enum[0];
  if (type === 'object') return argumentsFor(outline);
  if (type === 'array') return [valueFor(outline.items ?? {})];
  return type === 'boolean' ? false : type === 'number' || type === 'integer' ? 1 : 'example';
}
