import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '../core/environment.ts';
import { UsageError } from '../core/errors.ts';
import { quote } from '../core/text.ts';
import type { Plugin, Project } from '../loader/model.ts';
import { realPath } from '../source/find-program.ts';
import { askGit, pathsIn, repositoryError, type GitArguments } from '../source/git.ts';
import { childPath, isWithin } from '../source/paths.ts';
import { entryScope, throughLinks, type Scope } from './scope.ts';

/**
 * The files below the root that differ from where the branch left `ref`, whether committed, staged or new.
 * A submodule that is at another commit, or a new repository, is one path that stands for all its files.
 */
export async function changedFiles(root: string, ref: string, env: Environment): Promise<string[]> {
  const git = (...args: GitArguments) => askGit(root, args, env);
  const untracked = await git('ls-files', '-z', '--others', '--exclude-standard');
  if (untracked === undefined)
    throw await repositoryError(root, env, `--changed needs git, and ${root} in a git repository`);
  const base = await forkPoint(root, ref, env);
  const changed = base
    ? await git('diff', '-z', '--name-only', '--no-renames', '--relative', base, '--')
    : await git('ls-files', '-z');
  if (changed === undefined) throw new UsageError(`git cannot compare ${root} with ${quote(ref)}`);
  return [...pathsIn(changed), ...pathsIn(untracked), ...(await editedInSubmodules(root, env))];
}

/** The commit at which the branch left `ref`. Undefined before the first commit, when everything is new. */
export async function forkPoint(root: string, ref: string, env: Environment): Promise<string | undefined> {
  const commit = (await askGit(root, ['merge-base', '--end-of-options', ref, 'HEAD'], env))?.trim();
  if (commit || ref === 'HEAD') return commit;
  throw new UsageError(
    `git finds no commit that ${quote(ref)} shares with HEAD; correct the name, or fetch more history`,
  );
}

/** Git is not allowed to look inside them by itself, since it would obey their config. */
async function editedInSubmodules(root: string, env: Environment): Promise<string[]> {
  const entries = pathsIn(await askGit(root, ['ls-files', '-z', '--stage'], env));
  const edited: string[][] = [];
  for (const entry of entries.filter((each) => each.startsWith('160000 '))) {
    const folder = entry.slice(entry.indexOf('\t') + 1);
    const absolute = join(realPath(root), folder);
    if (realPath(absolute) !== absolute || !existsSync(join(absolute, '.git'))) continue;
    // With a damaged `.git`, git would answer for the repository around it.
    if ((await askGit(absolute, ['rev-parse', '--show-prefix'], env))?.trim() !== '') continue;
    edited.push((await changedFiles(absolute, 'HEAD', env)).map((path) => childPath(folder, path)));
  }
  return edited.flat();
}

const foldersOf = ({ kind, folder, documents }: Plugin): string[] => {
  if (kind === 'skills') return documents.map((document) => document.folder);
  return kind === 'project' ? ['.claude'] : [folder];
};

/** The changed files, the plugins that hold, link to or run them, and those plugins' marketplace entries. */
export function changedScope(
  { plugins, marketplaces, calibration, links }: Project,
  changed: readonly string[],
): Scope {
  const files = throughLinks(changed, links());
  const calibrationFolders = calibration ? [calibration.rubricsFolder, calibration.samplesFolder] : [];
  const sources = marketplaces.flatMap((marketplace) => marketplace.sources);
  const units = [...plugins.flatMap(foldersOf), ...sources.map(({ path }) => path), ...calibrationFolders]
    // The longest first, as a plugin at the root does not own the plugins below it.
    .sort((a, b) => b.length - a.length);
  const unitOf = (file: string) => units.find((folder) => isWithin(folder, file)) ?? file;
  const touched = new Set(files.flatMap((file) => [file, unitOf(file)]));
  const isChanged = (path: string) => files.some((file) => isWithin(file, path));
  for (const folder of units.filter(isChanged)) touched.add(folder);
  for (const plugin of plugins) {
    const { scripts, references } = plugin.programs;
    const needed = [...scripts, ...references.map(({ target }) => target)].flatMap((each) =>
      'path' in each ? each.path : [],
    );
    if (needed.some(isChanged)) for (const folder of foldersOf(plugin)) touched.add(folder);
  }
  if (calibrationFolders.some((folder) => touched.has(folder)))
    for (const folder of calibrationFolders) touched.add(folder);

  const inEntry = entryScope(sources.filter(({ path }) => touched.has(path)).map(({ entry }) => entry));
  return (file, line) => touched.has(file) || touched.has(unitOf(file)) || inEntry(file, line);
}
