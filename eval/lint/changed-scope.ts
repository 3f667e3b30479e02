import type { Environment } from '../core/environment.ts';
import { UsageError } from '../core/errors.ts';
import { quote } from '../core/text.ts';
import type { Plugin, Project } from '../loader/model.ts';
import { askGit } from '../source/git.ts';
import { locate } from '../source/location.ts';
import { isWithin } from '../source/paths.ts';
import type { Scope } from './scope.ts';

/** The files below the root that differ from where the branch left `ref`, whether committed, staged or new. */
export async function changedFiles(root: string, ref: string, env: Environment): Promise<string[]> {
  const git = (...args: string[]) => askGit(root, args, env);
  const untracked = await git('ls-files', '-z', '--others', '--exclude-standard');
  if (untracked === undefined) throw new UsageError(`--changed needs git, and ${root} in a git repository`);
  const base = (await git('merge-base', '--end-of-options', ref, 'HEAD'))?.trim();
  const changed = base
    ? await git('diff', '-z', '--name-only', '--no-renames', '--no-ext-diff', '--relative', base, '--')
    : // Before the first commit, everything is new.
      ref === 'HEAD' && (await git('ls-files', '-z'));
  if (typeof changed !== 'string')
    throw new UsageError(
      `git finds no commit that ${quote(ref)} shares with HEAD; correct the name, or fetch more history`,
    );
  return `${changed}${untracked}`.split('\0').filter(Boolean);
}

const foldersOf = ({ kind, folder, documents }: Plugin): string[] => {
  if (kind === 'skills') return documents.map((document) => document.folder);
  return kind === 'project' ? ['.claude'] : [folder];
};

/** The changed files, the plugins that hold them, and those plugins' marketplace entries. */
export function changedScope({ plugins, marketplace, calibration }: Project, files: readonly string[]): Scope {
  const calibrationFolders = calibration ? [calibration.rubricsFolder, calibration.samplesFolder] : [];
  const units = [
    ...plugins.flatMap(foldersOf),
    ...(marketplace?.sources.map(({ path }) => path) ?? []),
    ...calibrationFolders,
  ]
    // The longest first, as a plugin at the root does not own the plugins below it.
    .sort((a, b) => b.length - a.length);
  const unitOf = (file: string) => units.find((folder) => isWithin(folder, file)) ?? file;
  const touched = new Set(files.flatMap((file) => [file, unitOf(file)]));
  if (calibrationFolders.some((folder) => touched.has(folder)))
    for (const folder of calibrationFolders) touched.add(folder);

  const entries = (marketplace?.sources ?? [])
    .filter(({ path }) => touched.has(path))
    .map(({ entry: { file, span } }) => ({
      file: file.path,
      first: locate(file, span.start).line,
      last: locate(file, span.end).line,
    }));
  return (file, line = 0) =>
    touched.has(file) ||
    touched.has(unitOf(file)) ||
    entries.some((entry) => entry.file === file && line >= entry.first && line <= entry.last);
}
