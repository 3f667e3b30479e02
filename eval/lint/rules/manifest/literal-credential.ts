import { quote } from '../../../core/text.ts';
import { isCredential } from '../../../core/credentials.ts';
import type { Rule } from '../../rule.ts';

const server = (authorization: string) => ({
  '.mcp.json': { docs: { type: 'http', url: 'https://example.com/mcp', headers: { Authorization: authorization } } },
});

export const literalCredential: Rule = {
  id: 'literal-credential',
  severity: 'warning',
  why: 'Everyone who installs a plugin can read its files, and so any credential in them.',
  bad: server(`Bearer ${'0a'.repeat(12)}`),
  good: server('Bearer ${DOCS_TOKEN}'),
  *check({ mcpServers, replacedServers = [], hooks }) {
    for (const holder of [...replacedServers, ...mcpServers, ...hooks.map(({ handler }) => handler)]) {
      for (const setting of [...holder.get('headers').members(), ...holder.get('env').members()]) {
        if (!isCredential(setting.key, setting.string ?? '')) continue;
        yield {
          // The fingerprint is made from the excerpt, and stored ones of this rule were made with none.
          at: { ...setting.at, excerpt: undefined },
          message: `${quote(setting.key)} holds what looks like a real credential`,
          help: 'revoke it, and read it from a variable or a sensitive userConfig option',
        };
      }
    }
  },
};
