import { PROJECT_AGENT_FIELDS } from '../../../core/host/fields.ts';
import { quote } from '../../../core/text.ts';
import { isSkillOrCommand } from '../../../loader/documents.ts';
import type { Data } from '../../../source/data.ts';
import { agentWith } from '../../examples.ts';
import { textOf } from '../../field-values.ts';
import type { Rule } from '../../rule.ts';

const INSTEAD: Readonly<Record<string, string>> = {
  hooks: 'move the hooks to hooks/hooks.json',
  mcpServers: "move the servers to the plugin's .mcp.json",
};

const isIdle = (field: Data): boolean =>
  field.value === 'default' ||
  (field.key === 'mcpServers' && field.oneOrMany().every(({ string }) => string !== undefined));

export const ignoredField: Rule = {
  id: 'ignored-field',
  severity: 'warning',
  why: 'A plugin\'s agent cannot set hooks, MCP servers, a permission mode or a first prompt; only a project\'s can. A skill\'s "agent" counts only beside "context: fork". It is INFO when nothing is lost: the value is the default, or names servers that the session already gives the agent.',
  bad: agentWith('permissionMode: plan'),
  good: agentWith('tools: Read, Grep'),
  *check(plugin) {
    for (const document of plugin.documents) {
      const { kind, fields } = document;
      if (kind === 'agent' && plugin.kind === 'plugin') {
        for (const key of PROJECT_AGENT_FIELDS.filter((each) => fields.get(each).exists)) {
          yield {
            at: fields.get(key).keyAt,
            message: `${quote(key)} is ignored in a plugin's agent`,
            help: `${INSTEAD[key] ?? 'remove it'}, or keep the agent in a project's .claude/agents/`,
            severity: isIdle(fields.get(key)) ? 'info' : 'warning',
          };
        }
      }
      if (isSkillOrCommand(document) && textOf(fields.get('agent')) && fields.get('context').value !== 'fork') {
        yield {
          at: fields.get('agent').keyAt,
          message: '"agent" is ignored without "context: fork"',
          help: 'add "context: fork" to run in that agent, or remove the field',
          severity: textOf(fields.get('agent')) === 'general-purpose' ? 'info' : 'warning',
        };
      }
    }
  },
};
