import { UsageError } from '../core/errors.ts';
import { didYouMean } from '../core/suggest.ts';
import { quote } from '../core/text.ts';
import { isSkillOrCommand } from '../loader/documents.ts';
import type { Document, Plugin, Project } from '../loader/model.ts';
import type { Data } from '../source/data.ts';
import { locate } from '../source/location.ts';
import { childPath, isWithin, pathBelow } from '../source/paths.ts';

/** Whether a run reports on a file. The whole root is always loaded, since components name each other. */
export type Scope = (file: string, line?: number) => boolean;

/** The lines of these marketplace entries. */
export function entryScope(entries: readonly Data[]): Scope {
  const places = entries.map(({ file, span }) => ({
    file: file.path,
    first: locate(file, span.start).line,
    last: locate(file, span.end).line,
  }));
  return (file, line = 0) => places.some((place) => place.file === file && line >= place.first && line <= place.last);
}

const namesOf = (plugin: Plugin, { name, fields }: Document): string[] =>
  [name, fields.get('name').string ?? name].flatMap((each) => [each, `${plugin.name}:${each}`]);

/** The skills or commands of that name in `among`, with their folders and the scripts that they run. */
export function skillScope(project: Project, name: string, among: Scope): Scope {
  const skills = project.plugins.flatMap((plugin) =>
    plugin.documents
      .filter((each) => isSkillOrCommand(each) && among(each.file.path))
      .map((document) => ({ plugin, document })),
  );
  const chosen = skills.filter(({ plugin, document }) => namesOf(plugin, document).includes(name));
  // A skill that cannot be read, or that the host will not find, is no document, and its finding is what the user wants.
  const broken = [...project.unreadable, ...project.plugins.flatMap(({ unloaded }) => unloaded)]
    .map(({ path }) => path)
    .filter(
      (path) =>
        among(path) &&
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

/** Adds the paths by which links lead to these. A link may lead to another link. */
export function throughLinks(real: readonly string[], links: ReadonlyMap<string, string>): string[] {
  const paths = new Set(real);
  const waiting = new Map(links);
  for (let size = 0; size < paths.size;) {
    size = paths.size;
    const known = [...paths];
    for (const [link, target] of waiting) {
      const inside = known.filter((path) => isWithin(target, path)).map((path) => pathBelow(target, path));
      if (known.some((path) => isWithin(path, target))) paths.add(link);
      else for (const path of inside) paths.add(childPath(link, path));
      // Each link is used once, since one may lead to a folder above itself.
      if (paths.has(link) || inside.length > 0) waiting.delete(link);
    }
  }
  return [...paths];
}
