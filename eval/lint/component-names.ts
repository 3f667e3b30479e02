import { isSkillOrCommand } from '../loader/documents.ts';
import type { Document, Plugin, PluginParts, Project } from '../loader/model.ts';
import { textOf } from './field-values.ts';

type Names = ReadonlyMap<string, Document>;

const indexes = new WeakMap<PluginParts, { readonly agents: Names; readonly skills: Names }>();

/** A plugin's agents, and its skills and commands, by each name that they have without the plugin's prefix. */
export function componentsOf(plugin: PluginParts): { readonly agents: Names; readonly skills: Names } {
  let index = indexes.get(plugin);
  if (!index) {
    const agents = plugin.documents.filter(({ kind }) => kind === 'agent');
    const skills = plugin.documents.filter(isSkillOrCommand);
    // The host adds no second prefix to a name that has the plugin's.
    const bare = (name: string) => (name.startsWith(`${plugin.name}:`) ? name.slice(plugin.name.length + 1) : name);
    const aliases = skills.map((skill) => [bare(textOf(skill.fields.get('name'))) || skill.name, skill] as const);
    const byName = (documents: Document[]) => documents.map((document) => [document.name, document] as const);
    index = { agents: new Map(byName(agents)), skills: new Map([...aliases, ...byName(skills)]) };
    indexes.set(plugin, index);
  }
  return index;
}

/** Splits `plugin:name`, when that plugin is under the root and so can be checked. */
export function splitScope(name: string, own: Plugin, project: Project): { owner: Plugin; local: string } | undefined {
  const owner = [own, ...project.plugins].find((each) => each.kind === 'plugin' && name.startsWith(`${each.name}:`));
  return owner && { owner, local: name.slice(owner.name.length + 1) };
}
