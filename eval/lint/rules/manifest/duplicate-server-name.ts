import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../../../core/lists.ts';
import { quote } from '../../../core/text.ts';
import { manifestWith } from '../../examples.ts';
import type { Rule } from '../../rule.ts';

const file = { '.mcp.json': { mcpServers: { db: { command: 'db-server' } } } };

export const duplicateServerName: Rule = {
  id: 'duplicate-server-name',
  severity: 'warning',
  why: 'When two files of a plugin define an MCP or LSP server of one name, the later one replaces the other.',
  bad: { ...file, ...manifestWith({ mcpServers: { db: { command: 'cache-server' } } }) },
  good: { ...file, ...manifestWith({ mcpServers: { cache: { command: 'cache-server' } } }) },
  *check({ mcpServers, replacedServers = [], lspServers }) {
    for (const servers of [[...replacedServers, ...mcpServers], lspServers]) {
      for (const [name, [first, ...later]] of groupBy(servers, ({ key }) => key)) {
        for (const server of later.filter(({ value }) => !isDeepStrictEqual(value, first?.value))) {
          yield {
            at: server.keyAt,
            message: `server ${quote(name)} replaces the one in ${first?.file.path}`,
            help: 'rename or remove one',
          };
        }
      }
    }
  },
};
