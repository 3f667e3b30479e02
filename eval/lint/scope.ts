import { UsageError } from '../core/errors.ts';
import { didYouMean } from '../core/suggest.ts';
import { quote } from '../core/text.ts';
import { isSkillOrCommand } from '../loader/documents.ts';
import type { Document, Plugin, Project } from '../loader/model.ts';
import { isWithin } from '../source/paths.ts';

/** Whether a run reports on a file. The whole root is always loaded, since components name each other. */
export type Scope = (file: string, line?: number) => boolean;

const namesOf = (plugin: Plugin, { name, fields }: Document): string[] =>
  [name, fields.get('name').string ?? name].flatMap((each) => [each, `${plugin.name}:${each}`]);

/** The skills or commands of that name, with their folders and the scripts that they run. */
export function skillScope(project: Project, name: string): Scope {
  const skills = project.plugins.flatMap((plugin) =>
    plugin.documents.filter(isSkillOrCommand).map((document) => ({ plugin, document })),
  );
  const chosen = skills.filter(({ plugin, document }) => namesOf(plugin, document).includes(name));
  // A skill that cannot be read, or that the host will not find, is no document, and its finding is what the user wants.
  const broken = [...project.unreadable, ...project.plugins.flatMap(({ strays }) => strays)]
    .map(({ path }) => path)
    .filter((path) =>
      path
        .split('/')
        .slice(-2)
        .some((part) => part === name || part === `${name}.md`),
    );
  if (chosen.length === 0 && broken.length === 0) {
    const hint = didYouMean(
      name,
      skills.map(({ document }) => document.name),
    );
    throw new UsageError(`no skill is named ${quote(name)}; ${hint ?? `to lint a folder, write ./${name}`}`);
  }
  const paths = chosen.flatMap(({ plugin, document }) => [
    document.kind === 'skill' ? document.folder : document.file.path,
    ...plugin.programs.scripts.filter(({ reachedFrom }) => reachedFrom.has(document.file.path)).map(({ path }) => path),
  ]);
  return (file) => broken.includes(file) || paths.some((path) => isWithin(path, file));
}
