import { quote } from '../../../core/text.ts';
import { agentWith } from '../../examples.ts';
import { entriesOf, placeOf, toolNameOf } from '../../field-values.ts';
import type { Rule } from '../../rule.ts';

export const misleadingAgentTools: Rule = {
  id: 'misleading-agent-tools',
  severity: 'warning',
  why: 'An agent can end up with more or fewer tools than its fields suggest: "*" outweighs the names beside it, a blank "tools" leaves none, and disallowedTools removes a whole tool whatever pattern follows its name.',
  bad: agentWith('disallowedTools: Bash(rm *)'),
  good: agentWith('disallowedTools: Write, Edit'),
  *check({ documents }) {
    for (const { kind, fields } of documents) {
      if (kind !== 'agent') continue;
      const tools = fields.get('tools');
      const granted = entriesOf(tools);
      const denied = entriesOf(fields.get('disallowedTools'));
      // `tools: []` says "none" on purpose.
      if (tools.value === null || tools.string?.trim() === '') {
        const help = 'list the tools, remove the field for all of them, or write [] for none';
        yield { at: tools.keyAt, message: '"tools" is blank, so the agent gets no tools', help };
      }
      const star = granted.find(({ text }) => text === '*');
      if (star && granted.length > 1) {
        const message = '"*" gives the agent every tool, whatever else is listed';
        yield { at: placeOf(star), message, help: 'remove "*", or remove the field' };
      }
      const grantedNames = new Set(granted.map(toolNameOf));
      const lost = new Set<string>();
      for (const entry of denied) {
        const name = toolNameOf(entry);
        if (name !== '' && /\((?!\*\))/.test(entry.text)) {
          if (lost.has(name)) continue;
          lost.add(name);
          const message = `${quote(entry.text)} takes all of ${name} from the agent, not only what matches`;
          yield { at: placeOf(entry), message, help: 'block single uses with a PreToolUse hook or a permission rule' };
        } else if (grantedNames.has(entry.text)) {
          const message = `${quote(name)} is in both tools and disallowedTools, so the agent does not get it`;
          yield { at: placeOf(entry), message, help: 'remove it from one of them' };
        }
      }
    }
  },
};
