import { UsageError } from '../core/errors.ts';
import { MANIFEST_FILE } from '../core/host/files.ts';
import { quote, shortRef } from '../core/text.ts';
import type { Comparison, ReleaseEvidence } from '../lint/rules/release/evidence.ts';
import type { Scope } from '../lint/scope.ts';
import type { StageContext } from '../lint/stage.ts';
import type { PluginParts, Project } from '../loader/model.ts';
import { statusOf, type FileSystem } from '../source/file-system.ts';
import { childPath, leavesRoot } from '../source/paths.ts';
import { comparePlugin } from './compare-plugin.ts';
import { droppedPlugins, namesAt, namesSince } from './dropped-plugins.ts';
import { editionOf, installName, OldEditions, versionOf } from './edition.ts';
import { readHistory, versionsOf } from './history.ts';
import { findReleases, type Subject } from './last-release.ts';
import { openRepository, type Repository } from './repository.ts';
import { snapshotWork } from './snapshot.ts';

export interface Gathered extends ReleaseEvidence {
  readonly notes: readonly string[];
}

/** Compares each plugin in scope with `ref`, or with its own last release. Throws when there is no whole history. */
export async function gatherRelease(context: StageContext, ref: string | undefined): Promise<Gathered> {
  const { workspace, project, env } = context;
  if (!project.marketplace && !project.plugins.some(({ kind }) => kind === 'plugin'))
    throw new UsageError('the root has no plugin or marketplace to release');
  if (project.isGitIgnored('.claude-plugin')) throw new UsageError('git ignores .claude-plugin, so it has no history');
  const repository = await openRepository(workspace.root, env);
  try {
    return await compareAll(repository, context, ref);
  } finally {
    repository.trees.close();
  }
}

async function compareAll(
  repository: Repository,
  { workspace: { files }, project, inScope }: StageContext,
  ref: string | undefined,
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
  const [history, work] = await Promise.all([
    readHistory(repository, linkedManifests(files, project, folders)),
    snapshotWork(repository, files),
  ]);
  const editions = new OldEditions(trees);
  const notes: string[] = [];
  const pending = plugins
    .filter((plugin) => isChosen(plugin, inScope))
    .map((plugin) => editionOf(plugin, work))
    .flatMap((now): Promise<Comparison>[] => {
      // A submodule is one file with no name.
      if (now.files.size === 0 || now.files.has('')) {
        notes.push(`${quote(now.plugin.name)} was not compared: its files are not in this repository`);
        return [];
      }
      const releases = findReleases(repository, history, subjectOf(now.plugin, project), given);
      return [releases.then((found) => comparePlugin(now, found, editions, owned))];
    });
  const compared = await Promise.all(pending);
  if (!given && published !== head)
    notes.push(`The commits after ${shortRef(published)} are not on the default branch, so they count as unreleased`);

  const releases = () =>
    plugins
      .flatMap((plugin) => versionsOf(history, subjectOf(plugin, project)))
      .flatMap((start) => (start.version === undefined ? [] : start.commit));
  const names = given ? await namesAt(repository, given.commit) : namesSince(repository, history, new Set(releases()));
  return { plugins: compared, dropped: project.marketplace ? droppedPlugins(project.marketplace, names) : [], notes };
}

const isChosen = ({ folder, documents }: PluginParts, inScope: Scope): boolean =>
  inScope(childPath(folder, MANIFEST_FILE)) || documents.some(({ file }) => inScope(file.path));

function subjectOf(plugin: PluginParts, { marketplace }: Project): Subject {
  const name = installName(plugin);
  const entries = plugin.entry ? [] : (marketplace?.data.get('plugins').items() ?? []);
  return {
    name,
    folder: plugin.folder,
    version: versionOf(plugin)?.string,
    listedIn: plugin.entry?.file.path,
    source: entries.find((entry) => entry.get('name').string === name)?.get('source'),
  };
}

/** The marketplace files and the manifests that are reached through a link, each with the file that holds its text. */
function linkedManifests(
  files: FileSystem,
  { marketplaces }: Project,
  folders: readonly string[],
): Map<string, string> {
  const paths = [
    ...marketplaces.map(({ data }) => data.file.path),
    ...folders.map((folder) => childPath(folder, MANIFEST_FILE)),
  ];
  return new Map(
    paths.flatMap((path) => {
      const real = statusOf(files, path)?.real ?? path;
      return real === path || leavesRoot(real) ? [] : [[path, real]];
    }),
  );
}
