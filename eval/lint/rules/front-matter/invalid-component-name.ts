import { quote } from '../../../core/text.ts';
import type { Document, Plugin } from '../../../loader/model.ts';
import { locate } from '../../../source/location.ts';
import { skill, skillWith } from '../../examples.ts';
import { textOf } from '../../field-values.ts';
import type { Problem, Rule } from '../../rule.ts';

const HELP = 'use lower-case letters and digits, with single hyphens between words';

/** The Agent Skills specification allows lower-case letters of any script. Unicode tables are slow to compile, so come last. */
export const isKebabCase = (name: string): boolean =>
  name.split('-').every((word) => /^[a-z\d]+$/.test(word) || /^[\p{Ll}\p{Lo}\p{Lm}\p{M}\p{N}]+$/u.test(word));

export const invalidComponentName: Rule = {
  id: 'invalid-component-name',
  severity: 'warning',
  why: "Other Agent Skills loaders refuse a skill whose name is not in lower-case kebab case, and a name with a space cannot be typed after a slash. A `name` is INFO in the skill of a plugin or project, which is typed by its folder, and in an agent or command. A project's agent is not loaded without a name or with a colon in it, which is CRITICAL.",
  bad: { 'skills/Ship It/SKILL.md': Object.values(skill())[0] ?? '' },
  good: skillWith('name: ship'),
  *check(plugin) {
    for (const document of plugin.documents) {
      if (document.kind === 'outputStyle' || document.kind === 'rule' || document.frontMatter.lost) continue;
      const problem = findInProjectAgent(document, plugin) ?? findInForm(document, plugin);
      if (problem) yield problem;
    }
  },
};

function findInProjectAgent({ kind, fields, file, frontMatter }: Document, plugin: Plugin): Problem | undefined {
  if (kind !== 'agent' || plugin.kind !== 'project' || !frontMatter.span) return undefined;
  const name = fields.get('name');
  if (!name.value) {
    const message = 'the agent has no name, so it is not loaded';
    return { at: locate(file, 0), message, help: 'add a "name" to the front matter', severity: 'critical' };
  }
  if (!textOf(name).includes(':')) return undefined;
  const message = `the name ${quote(name.value)} holds a colon, so the agent is not loaded`;
  return { at: name.at, message, help: HELP, severity: 'critical' };
}

function findInForm(document: Document, plugin: Plugin): Problem | undefined {
  const field = document.fields.get('name');
  // A skill at the root takes its name from wherever it was cloned to.
  const byFolder = document.kind === 'skill' && !field.exists && document.folder !== plugin.folder;
  const name = byFolder ? document.name.split(':').at(-1) : field.string;
  if (name === undefined || isKebabCase(name)) return undefined;
  // A command or skill is typed by the name of its file or folder, and the host calls an agent by any name.
  const works = document.kind !== 'skill' || (!byFolder && plugin.kind !== 'skills');
  return {
    at: byFolder ? locate(document.file, 0) : field.at,
    message: `the ${byFolder ? "folder's name" : 'name'} ${quote(name)} is not in lower-case kebab case`,
    help: HELP,
    severity: works ? 'info' : 'warning',
  };
}
