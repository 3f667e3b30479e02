import { lookUp } from '../../../core/objects.ts';
import { nearNames } from '../../../core/suggest.ts';
import { quote } from '../../../core/text.ts';
import type { Rule } from '../../rule.ts';

const FIELDS = ['args', 'env', 'headers', 'headersHelper', 'oauth', 'timeout', 'alwaysLoad'];
const OTHER_NAMES = { arg: 'args', arguments: 'args', environment: 'env', envs: 'env', http_headers: 'headers' };

const server = (key: string) => ({ '.mcp.json': { db: { command: 'db-server', [key]: { MODE: 'read' } } } });

export const ignoredServerField: Rule = {
  id: 'ignored-server-field',
  severity: 'warning',
  why: 'Claude Code ignores a misspelt field of an MCP server, and starts the server without it. A field that is like none of its own may be for another program, and is left alone.',
  bad: server('environment'),
  good: server('env'),
  *check({ mcpServers }) {
    for (const definition of mcpServers) {
      for (const field of definition.members().filter(({ key }) => !FIELDS.includes(key))) {
        const meant = lookUp(OTHER_NAMES, field.key) ?? nearNames(field.key, FIELDS)[0];
        if (meant === undefined || definition.get(meant).exists) continue;
        yield { at: field.keyAt, message: `${quote(field.key)} is ignored here`, help: `did you mean "${meant}"?` };
      }
    }
  },
};
