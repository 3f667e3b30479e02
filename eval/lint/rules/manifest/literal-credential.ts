import { quote } from '../../../core/text.ts';
import type { Rule } from '../../rule.ts';

const SECRET_NAME = /authorization|token|secret|password|api[-_]?key/i;
const SECRET_VALUE = /^(\w+ )?(?=\S*\d)(?=\S*[a-z])[\w.+=-]{20,2000}$/i;
const PLACEHOLDER = /your|example|xxx|change|replace|placeholder|dummy|insert|here/i;

const server = (authorization: string) => ({
  '.mcp.json': { docs: { type: 'http', url: 'https://example.com/mcp', headers: { Authorization: authorization } } },
});

export const literalCredential: Rule = {
  id: 'literal-credential',
  severity: 'warning',
  why: 'Everyone who installs a plugin can read its files, and so any credential in them.',
  bad: server(`Bearer ${'0a'.repeat(12)}`),
  good: server('Bearer ${DOCS_TOKEN}'),
  *check({ mcpServers, hooks }) {
    for (const holder of [...mcpServers, ...hooks.map(({ handler }) => handler)]) {
      for (const setting of [...holder.get('headers').members(), ...holder.get('env').members()]) {
        const value = setting.string ?? '';
        if (!SECRET_NAME.test(setting.key) || !SECRET_VALUE.test(value) || PLACEHOLDER.test(value)) continue;
        yield {
          // An excerpt would copy the secret into every report.
          at: { ...setting.at, excerpt: undefined },
          message: `${quote(setting.key)} holds what looks like a real credential`,
          help: 'revoke it, and read it from a variable or a sensitive userConfig option',
        };
      }
    }
  },
};
