import validateServer from 'virtual:validators/mcp-server';
import { quote } from '../../../core/text.ts';
import type { Data } from '../../../source/data.ts';
import { schemaProblems } from '../../problems.ts';
import type { Problem, Rule } from '../../rule.ts';

export const invalidMcpServer: Rule = {
  id: 'invalid-mcp-server',
  severity: 'critical',
  why: 'Claude Code drops an MCP server whose definition is malformed.',
  bad: { '.mcp.json': { mcpServers: { docs: { url: 'https://example.com/mcp' } } } },
  good: { '.mcp.json': { mcpServers: { docs: { type: 'http', url: 'https://example.com/mcp' } } } },
  *check({ mcpServers }) {
    for (const server of mcpServers) {
      const known = commonMistake(server);
      if (known) yield { at: server.keyAt, ...known };
      else yield* schemaProblems(validateServer, server, 'Claude Code drops this server');
    }
  },
};

/** The schema would call each of these a missing "command". */
function commonMistake(server: Data): Omit<Problem, 'at'> | undefined {
  if (server.get('type').exists || server.get('command').exists) return undefined;
  if (server.get('url').exists)
    return {
      message: `server ${quote(server.key)} has a "url" but no "type"`,
      help: 'add "type": "http", "sse" or "ws"',
    };
  const holdsServers = server.members().some((member) => member.get('command').exists || member.get('url').exists);
  if (!holdsServers) return undefined;
  return {
    message: `${quote(server.key)} is read as one server, and the servers in it do not load`,
    help: 'put the servers directly under one "mcpServers" key',
  };
}
