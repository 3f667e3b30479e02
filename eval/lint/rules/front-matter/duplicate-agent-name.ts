import { quote } from '../../../core/text.ts';
import type { Document } from '../../../loader/model.ts';
import { locate } from '../../../source/location.ts';
import { groupBy } from '../../../core/lists.ts';
import { agentWith } from '../../examples.ts';
import type { Rule } from '../../rule.ts';

const auditor = (name: string) => ({
  'agents/auditor.md': `---\nname: ${name}\ndescription: Audits a change.\n---\nList the risks.\n`,
});

export const duplicateAgentName: Rule = {
  id: 'duplicate-agent-name',
  severity: 'critical',
  why: 'An agent is known by its "name", not by its file. Of two with one name, Claude Code keeps only one.',
  bad: { ...agentWith(), ...auditor('reviewer') },
  good: { ...agentWith(), ...auditor('auditor') },
  *check(plugin) {
    const agents = plugin.documents.filter(({ kind }) => kind === 'agent');
    // In a project, subfolders are no part of the name, and a file without one is no agent.
    const nameOf = ({ name, fields }: Document) => (plugin.kind === 'project' ? fields.get('name').string : name);
    for (const [name, group] of groupBy(agents, nameOf)) {
      if (name === undefined) continue;
      for (const { file, fields } of group) {
        const other = group.find((each) => each.file.path !== file.path);
        if (!other) continue;
        yield {
          at: fields.get('name').exists ? fields.get('name').at : locate(file, 0),
          message: `${other.file.path} is also named ${quote(name)}, so only one of them loads`,
          help: 'rename one of them',
        };
      }
    }
  },
};
