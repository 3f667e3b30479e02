import { BUILT_IN_SKILLS } from '../../../core/host/fields.ts';
import { didYouMean } from '../../../core/suggest.ts';
import { quote } from '../../../core/text.ts';
import { isSkillOrCommand } from '../../../loader/documents.ts';
import type { Document, Plugin, Project } from '../../../loader/model.ts';
import { componentsOf, splitScope } from '../../component-names.ts';
import { agentWith, skill, skillWith } from '../../examples.ts';
import { entriesOf, isManual, listingText, placeOf } from '../../field-values.ts';
import type { Problem, Rule } from '../../rule.ts';

export const unloadablePreload: Rule = {
  id: 'unloadable-preload',
  severity: 'warning',
  why: 'An agent starts without a skill in its "skills" that does not exist, or that the model may not invoke. Only the debug log says so.',
  bad: { ...agentWith('skills: ship'), ...skillWith('disable-model-invocation: true') },
  good: { ...agentWith('skills: ship'), ...skill() },
  *check(plugin, project) {
    for (const { kind, fields } of plugin.documents) {
      if (kind !== 'agent') continue;
      for (const entry of entriesOf(fields.get('skills'))) {
        const problem = explain(entry.text, plugin, project);
        if (problem) yield { at: placeOf(entry), ...problem };
      }
    }
  },
};

function explain(name: string, plugin: Plugin, project: Project): Omit<Problem, 'at'> | undefined {
  const scope = splitScope(name, plugin, project);
  const local = scope?.local ?? name;
  const cannot = `the skill ${quote(name)} cannot be preloaded`;
  for (const owner of scope ? [scope.owner] : [plugin, ...project.plugins]) {
    const found = findSkill(owner, local);
    if (!found) continue;
    // Where a command and a skill share a name, the host preloads the one that the model may invoke.
    const namesakes = owner.documents.filter((each) => isSkillOrCommand(each) && each.name === found.name);
    if (namesakes.some((each) => !isManual(each) && (owner.kind === 'project' || listingText(each) !== '')))
      return undefined;
    if (isManual(found)) {
      const help = 'remove that field from the skill, or have the agent read its file';
      return { message: `${cannot}: it sets disable-model-invocation`, help };
    }
    return { message: `${cannot}: it has no description`, help: `give ${found.file.path} a description` };
  }
  // A skill that cannot be read has a finding of its own.
  if (project.unreadable.some(({ path }) => `/${path}/`.includes(`/skills/${local}/`))) return undefined;
  // A plugin outside the root may have it.
  if (!scope && (name.includes(':') || BUILT_IN_SKILLS.includes(name))) return undefined;
  const help = didYouMean(local, componentsOf(scope?.owner ?? plugin).skills.keys());
  return {
    message: `${cannot}: it does not exist`,
    help: help ?? "add the skill, or name another plugin's as <plugin>:<skill>",
  };
}

/** The host also finds `sub:name` by its last part. */
function findSkill(plugin: Plugin, name: string): Document | undefined {
  const { skills } = componentsOf(plugin);
  return skills.get(name) ?? [...skills.values()].find((each) => each.name.endsWith(`:${name}`));
}
