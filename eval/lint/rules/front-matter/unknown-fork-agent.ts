import { BUILT_IN_AGENTS } from '../../../core/host/fields.ts';
import { didYouMean, nearNames } from '../../../core/suggest.ts';
import { quote } from '../../../core/text.ts';
import { isSkillOrCommand } from '../../../loader/documents.ts';
import type { Plugin, Project } from '../../../loader/model.ts';
import type { Data } from '../../../source/data.ts';
import { componentsOf, splitScope } from '../../component-names.ts';
import { agentWith, skillWith } from '../../examples.ts';
import { replaceOnce } from '../../problems.ts';
import type { Problem, Rule } from '../../rule.ts';

export const unknownForkAgent: Rule = {
  id: 'unknown-fork-agent',
  severity: 'warning',
  why: "A forked skill whose agent is not found runs in the general-purpose agent, which has every tool. A plugin's agent is found only as <plugin>:<name>. When that names no agent of the skill's own plugin, the skill does not run, which is CRITICAL.",
  bad: { ...agentWith(), ...skillWith('context: fork\nagent: reviewer') },
  good: { ...agentWith(), ...skillWith('context: fork\nagent: demo:reviewer') },
  *check(plugin, project) {
    for (const { fields } of plugin.documents.filter(isSkillOrCommand)) {
      const agent = fields.get('agent');
      if (!agent.string || fields.get('context').value !== 'fork' || BUILT_IN_AGENTS.includes(agent.string)) continue;
      const problem = explain(agent, agent.string, plugin, project);
      if (problem) yield { at: agent.at, ...problem };
    }
  },
};

function explain(field: Data, name: string, plugin: Plugin, project: Project): Omit<Problem, 'at'> | undefined {
  const scope = splitScope(name, plugin, project);
  if (scope) {
    const { owner, local } = scope;
    const names = [...componentsOf(owner).agents.keys()];
    if (names.includes(local)) return undefined;
    return {
      message: `the plugin ${quote(owner.name)} has no agent ${quote(local)}`,
      help: didYouMean(local, names) ?? 'add the agent, or correct the name',
      severity: owner === plugin ? 'critical' : 'warning',
    };
  }
  const own = [...componentsOf(plugin).agents.keys()];
  const prefix = plugin.kind === 'plugin' ? `${plugin.name}:` : '';
  if (own.includes(name) && prefix === '') return undefined;
  const [near] = own.includes(name) ? [name] : nearNames(name, [...own, ...BUILT_IN_AGENTS]);
  // Another plugin, or the user, may supply the agent. Only a plugin has to bring its own.
  if (near === undefined && (name.includes(':') || plugin.kind !== 'plugin')) return undefined;
  return {
    message: `no agent is named ${quote(name)}, so the skill runs in the general-purpose agent`,
    help: near
      ? `did you mean ${quote(own.includes(near) ? prefix + near : near)}?`
      : 'add the agent, or correct the name',
    fix: replaceOnce(field.file, field.span, name, near === name && plugin.manifest ? prefix + name : undefined),
  };
}
