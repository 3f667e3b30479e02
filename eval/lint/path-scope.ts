import { join } from 'node:path';
import { UsageError } from '../core/errors.ts';
import { isRecord } from '../core/objects.ts';
import type { Project } from '../loader/model.ts';
import type { Workspace } from '../loader/workspace.ts';
import { statusOf } from '../source/file-system.ts';
import { childPath, isWithin } from '../source/paths.ts';
import type { StageName } from './rule.ts';
import { entryScope, throughLinks, type Scope } from './scope.ts';
import type { Settings } from './settings.ts';
import type { Stage } from './stage.ts';

/** The run read nothing in any of the paths that it was given. They are absolute. */
export class UnreadPaths extends UsageError {
  readonly paths: readonly string[];

  constructor(paths: readonly string[]) {
    super(`nothing to check in ${paths.join(', ')}: no plugin uses it, or the config ignores it`);
    this.paths = paths;
  }
}

/** The paths, and what a stage needs to give a verdict on them. */
export function pathScope(project: Project, paths: readonly string[], stages: readonly Stage[]): Scope {
  const runs = (wanted: StageName) => stages.some(({ name }) => name === wanted);
  const isNamed = (file: string) => paths.some((path) => isWithin(path, file));
  const wider = new Set<string>();
  // A script is probed through the hook or server that runs it.
  for (const { programs } of runs('probe') ? project.plugins : [])
    for (const { path, reachedFrom } of programs.scripts) if (isNamed(path)) reachedFrom.forEach((by) => wider.add(by));
  // A release is of a whole plugin, whose version is in its manifest or its marketplace entry.
  const released = (runs('release') ? project.plugins : []).filter(
    ({ folder }) => isNamed(folder) || paths.some((path) => ownerOf(project, path) === folder),
  );
  for (const { manifest } of released) if (manifest) wider.add(manifest.file.path);
  const inEntry = entryScope(released.flatMap(({ entry }) => entry ?? []));
  return (file, line) => isNamed(file) || wider.has(file) || inEntry(file, line);
}

const ownerOf = ({ plugins }: Project, path: string): string | undefined =>
  plugins
    .filter(({ kind, folder }) => kind === 'plugin' && isWithin(folder, path))
    .map(({ folder }) => folder)
    .sort((a, b) => b.length - a.length)[0];

/** A search of the root finds skills anywhere, but these only in a folder that it knows for a plugin or a project. */
const NEEDS_OWNER = ['.claude', 'commands', 'agents', 'hooks/hooks.json'];

/** The paths under which the run checks these, and those of them that it does not check. Throws when that is all. */
export function sortPaths({ root, files }: Workspace, project: Project, settings: Settings, paths: readonly string[]) {
  const { plugins, sources, validData, unreadable, skipped } = project;
  const read = [
    ...sources.keys(),
    ...validData,
    ...skipped.map(({ file }) => file),
    ...[...unreadable, ...plugins.flatMap(({ unloaded, programs }) => [...unloaded, ...programs.scripts])].map(
      ({ path }) => path,
    ),
  ].filter((file) => !settings.ignores(file));
  const owners = new Set(plugins.flatMap(({ folder, documents }) => [folder, ...documents.map((each) => each.folder)]));
  const isHalfRead = (path: string) =>
    !owners.has(path) && NEEDS_OWNER.some((name) => statusOf(files, childPath(path, name)) && !isRead(path, name));
  const isRead = (path: string, name?: string) =>
    read.some((file) => isWithin(name ? childPath(path, name) : path, file));
  // A file that a plugin only links to is checked under the link's path.
  const namesOf = (path: string) =>
    isRead(path) || statusOf(files, path)?.kind !== 'file' ? [path] : throughLinks([path], project.links());
  const unread = paths.filter((path) => !namesOf(path).some((name) => isRead(name)) || isHalfRead(path));
  if (unread.length === paths.length) throw new UnreadPaths(unread.map((path) => join(root, path)));
  return { named: paths.flatMap(namesOf), unread };
}

/** Renames every `file` and `folder` in a report's sections. A `file` of `.` stands for the whole run, and stays. */
export function renamePaths<T>(value: T, nameOf: (path: string) => string): T {
  if (Array.isArray(value)) return value.map((item: unknown) => renamePaths(item, nameOf)) as T;
  if (!isRecord(value)) return value;
  const entries = Object.entries(value).map(([key, item]) => {
    const isPath = typeof item === 'string' && (key === 'folder' || (key === 'file' && item !== '.'));
    return [key, isPath ? nameOf(item) : renamePaths(item, nameOf)];
  });
  return Object.fromEntries(entries) as T;
}
