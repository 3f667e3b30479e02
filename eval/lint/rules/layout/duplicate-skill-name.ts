import { groupBy } from '../../../core/lists.ts';
import { quote } from '../../../core/text.ts';
import { topOf } from '../../../source/location.ts';
import { skill } from '../../examples.ts';
import type { Rule } from '../../rule.ts';

const command = '---\ndescription: Tags a release.\n---\nTag the release.\n';

export const duplicateSkillName: Rule = {
  id: 'duplicate-skill-name',
  severity: 'critical',
  why: 'Skills and commands share one set of names, and the host keeps one of each name. In a plugin the command wins; in a project the skill does.',
  bad: { ...skill(), 'commands/ship.md': command },
  good: { ...skill(), 'commands/tag.md': command },
  *check({ kind, documents }) {
    const order = kind === 'plugin' ? ['command', 'skill'] : ['skill', 'command'];
    const invocable = order.flatMap((wanted) => documents.filter((document) => document.kind === wanted));
    for (const [name, [winner, ...hidden]] of groupBy(invocable, (document) => document.name)) {
      for (const loser of hidden.filter(({ file }) => file.text !== winner?.file.text)) {
        yield {
          at: topOf(loser.file.path),
          message: `${loser.kind} ${quote(name)} is never loaded: ${winner?.file.path} has the same name`,
          help: 'rename or remove one of them',
        };
      }
    }
  },
};
