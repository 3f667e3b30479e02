// Which commits were a plugin's releases.
import { MARKETPLACE_FILE } from '../core/host/files.ts';
import type { Data } from '../source/data.ts';
import { versionsOf, type Revision, type VersionStart } from './history.ts';
import type { Repository } from './repository.ts';

export interface ReleaseCommit {
  /** As the report names it. */
  readonly ref: string;
  readonly commit: string;
  /** Where the plugin probably was. */
  readonly folder: string;
  /** The version in the entry that pinned it, which is written after the commit. */
  readonly entryVersion?: string;
}

export interface Releases {
  /** What users have. */
  readonly latest?: ReleaseCommit;
  /** Given when `latest` may itself be the release that is being checked. */
  readonly previous?: ReleaseCommit;
  /** The marketplace's `ref` or `sha` that names `latest`. */
  readonly pin?: Data;
  /** Where the present version was released before. */
  readonly earlierUse?: ReleaseCommit;
  /** The version before the present one. */
  readonly versionBefore?: string;
}

export interface TrackedPlugin {
  readonly name: string;
  readonly folder: string;
  readonly version?: string;
  /** The marketplace file that has its entry. */
  readonly listedIn?: string;
  /** The git source of the marketplace entry that has its name. */
  readonly source?: Data;
}

export async function findReleases(
  repository: Repository,
  history: readonly Revision[],
  plugin: TrackedPlugin,
  given: Omit<ReleaseCommit, 'folder'> | undefined,
): Promise<Releases> {
  const { trees, head, published } = repository;
  const { name, folder, version } = plugin;
  const tagged = async (wanted: string | undefined, at = folder): Promise<ReleaseCommit | undefined> => {
    const ref = `${name}--v${wanted}`;
    const commit = wanted === undefined ? undefined : await trees.commitOf(`refs/tags/${ref}`);
    return commit === undefined ? undefined : { ref, commit, folder: at };
  };
  const releaseOf = async (start: VersionStart | undefined) =>
    start && ((await tagged(start.version, start.folder)) ?? { ref: start.commit, ...start });

  const pinned = await pinnedReleases(repository, history, plugin);
  // While an entry is pinned, a version on the branch reaches nobody.
  const starts = pinned ? [] : versionsOf(history, plugin);
  const current = starts[0]?.version === version ? starts[0] : undefined;
  const earlier = current ? starts.slice(1) : starts;
  const reused = await releaseOf(version === undefined ? undefined : earlier.find((each) => each.version === version));
  const tag = await tagged(version, current?.folder);
  if (given) return { latest: { ...given, folder }, earlierUse: reused ?? tag };
  if (pinned) return { ...pinned, earlierUse: tag };
  if (version === undefined) return { latest: { ref: published, commit: published, folder } };

  const own = (reused ? undefined : tag) ?? (current && { ref: current.commit, ...current });
  const before = await releaseOf(earlier[0]);
  return {
    latest: own ?? before,
    previous: own?.commit === head ? before : undefined,
    earlierUse: reused,
    versionBefore: earlier[0]?.version,
  };
}

/** Undefined when the entry follows the default branch, or has never named a commit of this repository. */
async function pinnedReleases(
  { trees, tip }: Repository,
  history: readonly Revision[],
  { name, folder, source, version }: TrackedPlugin,
): Promise<Releases | undefined> {
  const pin = [source?.get('sha'), source?.get('ref')].find((data) => data?.string);
  if (pin?.string === undefined) return undefined;
  const branchOf = async (ref: string) =>
    (await trees.commitOf(`refs/remotes/origin/${ref}`)) ?? trees.commitOf(`refs/heads/${ref}`);
  const releaseAt = async (ref?: string, entryVersion?: string) => {
    const commit = ref === undefined ? undefined : ((await branchOf(ref)) ?? (await trees.commitOf(ref)));
    return ref === undefined || commit === undefined ? undefined : { ref, commit, folder, entryVersion };
  };
  if ((await branchOf(pin.string)) === tip) return undefined;
  const entries = history.map(({ listings }) => listings.get(MARKETPLACE_FILE)?.get(name));
  const before = entries.findLast((entry) => entry?.pin !== undefined && entry.pin !== pin.string);
  const [latest, previous] = await Promise.all([
    releaseAt(pin.string, version),
    releaseAt(before?.pin, before?.version),
  ]);
  // The tag of a release is often made after the entry names it.
  return latest ? { latest, previous, pin } : previous && { latest: previous };
}
