import { didYouMean } from '../../../core/suggest.ts';
import { quote } from '../../../core/text.ts';
import { hook } from '../../examples.ts';
import type { Rule } from '../../rule.ts';

const server = { '.mcp.json': { mcpServers: { db: { command: 'db-server' } } } };

export const unknownServerName: Rule = {
  id: 'unknown-server-name',
  severity: 'warning',
  why: "An `mcp_tool` hook reaches a bundled server as `plugin:<plugin>:<server>`, and a channel names a key of the plugin's MCP servers. Any other name finds nothing.",
  bad: { ...server, ...hook({ type: 'mcp_tool', server: 'db', tool: 'audit' }) },
  good: { ...server, ...hook({ type: 'mcp_tool', server: 'plugin:demo:db', tool: 'audit' }) },
  *check({ kind, name, hooks, mcpServers, manifest }) {
    if (kind !== 'plugin') return;
    const keys = mcpServers.map(({ key }) => key);
    const prefix = `plugin:${name}:`;
    const named = [
      ...hooks
        .filter(({ handler }) => handler.get('type').value === 'mcp_tool')
        .map(({ handler }) => ({ data: handler.get('server'), known: keys.map((key) => prefix + key) }))
        // Any other name may be a server of the user's.
        .filter(({ data: { string = '' } }) => keys.includes(string) || string.startsWith(prefix)),
      ...(manifest?.get('channels').items() ?? []).map((channel) => ({ data: channel.get('server'), known: keys })),
    ];
    for (const { data, known } of named) {
      if (data.string === undefined || known.includes(data.string)) continue;
      const scoped = known.find((each) => each === prefix + data.string);
      yield {
        at: data.at,
        message: `the plugin has no MCP server that Claude Code calls ${quote(data.string)}`,
        help: scoped ? `write "${scoped}"` : (didYouMean(data.string, known) ?? 'declare the server in .mcp.json'),
      };
    }
  },
};
