import { UsageError } from '../core/errors.ts';
import { MANIFEST_FILE } from '../core/host/files.ts';
import type { Skipped } from '../core/lint-report.ts';
import { quote, shortRef } from '../core/text.ts';
import type { ReleaseEvidence } from '../lint/rules/release/evidence.ts';
import type { Scope } from '../lint/scope.ts';
import type { StageContext } from '../lint/stage.ts';
import type { PluginParts, Project } from '../loader/model.ts';
import { statusOf, type FileSystem } from '../source/file-system.ts';
import { childPath, isWithin, leavesRoot } from '../source/paths.ts';
import { comparePlugin, type CompareTools } from './compare-plugin.ts';
import { droppedPlugins, namesAt, namesSince } from './dropped-plugins.ts';
import { stateOf, installName, PastStates, type PluginState } from './plugin-state.ts';
import { readHistory, versionsOf } from './history.ts';
import { findReleases, type TrackedPlugin } from './last-release.ts';
import { NothingReleased, openRepository, type Repository } from './repository.ts';
import { snapshotWork } from './snapshot.ts';

export interface Gathered extends ReleaseEvidence {
  readonly notes: readonly string[];
  readonly skipped: readonly Skipped[];
}

/** Compares each plugin in scope with `ref`, or with its own last release. Throws when there is no whole history. */
export async function gatherRelease(
  context: StageContext,
  ref: string | undefined,
  compareTools?: CompareTools,
): Promise<Gathered> {
  const { workspace, project, env } = context;
  if (!project.marketplace && !project.plugins.some(({ kind }) => kind === 'plugin'))
    throw new NothingReleased('the root has no plugin or marketplace to release');
  if (project.isGitIgnored('.claude-plugin'))
    throw new NothingReleased('git ignores .claude-plugin, so it has no history');
  const repository = await openRepository(workspace.root, env);
  try {
    return await compareAll(repository, context, ref, compareTools);
  } finally {
    repository.trees.close();
  }
}

async function compareAll(
  repository: Repository,
  { workspace: { files }, project, inScope }: StageContext,
  ref: string | undefined,
  compareTools?: CompareTools,
): Promise<Gathered> {
  const { trees, head, published } = repository;
  const commit = ref === undefined ? undefined : await trees.commitOf(ref);
  if (ref !== undefined && commit === undefined)
    throw new UsageError(`git has no commit named ${quote(ref)}; correct the name, or run "git fetch --tags"`);
  const given = ref === undefined || commit === undefined ? undefined : { ref, commit };

  const listed = new Set(project.plugins.filter(({ entry }) => entry).map(installName));
  // A second manifest with a listed plugin's name, such as the source of a build, is not what users install.
  const plugins = project.plugins.filter(({ kind, entry, name }) => kind === 'plugin' && (entry ?? !listed.has(name)));
  const folders = plugins.map(({ folder }) => folder);
  const skills = plugins.flatMap(({ documents }) => documents.filter(({ kind }) => kind === 'skill'));
  const owned = [...folders, ...skills.map(({ folder }) => folder)];
  const history = await readHistory(repository, manifestFiles(files, project, folders));
  const work = snapshotWork(repository, files);
  const states = plugins.map((plugin) => stateOf(plugin, work, project.marketplace));
  const past = new PastStates(trees);
  const notes: string[] = [];
  const skipped: Skipped[] = [];
  const pending = states
    .filter(({ plugin }) => isChosen(plugin, inScope))
    .flatMap((now): ReturnType<typeof comparePlugin> | [] => {
      const { name, entry } = now.plugin;
      const cause = whyUnreadable(now, repository, project);
      if (cause === undefined)
        return findReleases(repository, history, track(now), given).then((found) =>
          comparePlugin(now, found, past, owned, compareTools),
        );
      const reason = `${quote(name)} was not compared: ${cause}`;
      if (entry) skipped.push({ file: entry.file.path, reason });
      else notes.push(reason);
      return [];
    });
  const compared = await Promise.all(pending);
  for (const { unknown, isPatch } of compared) {
    for (const { at, reason: cause, isOpen } of unknown) {
      const reason = `The tools of the server ${quote(at.key)} were not compared: ${cause}`;
      if (isOpen && isPatch) skipped.push({ file: at.file.path, reason });
      else notes.push(reason);
    }
  }
  if (!given && published !== head)
    notes.push(`The commits after ${shortRef(published)} are not on the default branch, so they count as unreleased`);

  const releases = () =>
    states
      .flatMap((state) => versionsOf(history, track(state)))
      .flatMap((start) => (start.version === undefined ? [] : start.commit));
  const names = given ? await namesAt(repository, given.commit) : namesSince(repository, history, new Set(releases()));
  return {
    plugins: compared,
    dropped: project.marketplace ? droppedPlugins(project.marketplace, names) : [],
    notes,
    skipped,
  };
}

const isChosen = ({ folder, documents }: PluginParts, inScope: Scope): boolean =>
  inScope(childPath(folder, MANIFEST_FILE)) || documents.some(({ file }) => inScope(file.path));

function whyUnreadable({ plugin: { folder }, files }: PluginState, { submodules }: Repository, project: Project) {
  if (project.isUnfetched(folder)) return 'its submodule is not checked out; run "git submodule update --init"';
  if ([...submodules].some(([top, { isShallow }]) => isShallow && isWithin(top, folder)))
    return 'its submodule is shallow; run "git fetch --unshallow" there';
  // A repository that is no submodule is one file with no name.
  return files.size === 0 || files.has('') ? 'its files are not in this repository' : undefined;
}

const track = ({ plugin, version, gitEntry }: PluginState): TrackedPlugin => ({
  name: installName(plugin),
  folder: plugin.folder,
  version: version?.string,
  listedIn: plugin.entry?.file.path,
  source: gitEntry?.get('source'),
});

/** The marketplace files and the manifests, each with the file that holds its text. */
function manifestFiles(files: FileSystem, { marketplaces }: Project, folders: readonly string[]): Map<string, string> {
  const paths = [
    ...marketplaces.map(({ data }) => data.file.path),
    ...folders.map((folder) => childPath(folder, MANIFEST_FILE)),
  ];
  return new Map(
    paths.map((path) => {
      const real = statusOf(files, path)?.real ?? path;
      return [path, leavesRoot(real) ? path : real];
    }),
  );
}
