import parseVersion from 'semver/functions/parse.js';
import { charactersOf, listingOf } from '../lint/listing.ts';
import type { Comparison } from '../lint/rules/release/evidence.ts';
import { surelyUsed } from '../lint/rules/release/wording.ts';
import { cautionsBetween } from './cautions.ts';
import { changedFiles } from './changed-files.ts';
import { changesBetween, goneFrom } from './changes.ts';
import type { ToolComparison } from './compare-tools.ts';
import { installName, type PluginState, type PastStates } from './plugin-state.ts';
import type { ReleaseCommit, Releases } from './last-release.ts';

/** `1.2` is read as `1.2.0`. Null for a version that has no order. */
const semverOf = (version = '') => parseVersion(version.replace(/^v?\d+\.\d+$/, '$&.0'), { loose: true });

export type CompareTools = (before: PluginState, now: PluginState) => Promise<ToolComparison>;

/** `others` are the folders of the root's plugins and skills. */
export async function comparePlugin(
  now: PluginState,
  releases: Releases,
  past: PastStates,
  others: readonly string[],
  compareTools?: CompareTools,
): Promise<Comparison & Pick<ToolComparison, 'unknown'>> {
  const { plugin, version } = now;
  const name = installName(plugin);
  const compareWith = async (released: ReleaseCommit | undefined) => {
    const state = released && (await past.find(name, released.commit, released.folder));
    if (!released || !state) return undefined;
    const files = changedFiles(state, now, others);
    const inManifest = state.plugin.manifest?.get('version').string;
    const release = { ref: released.ref, version: inManifest ?? released.entryVersion ?? state.version?.string };
    const isSameVersion = release.version === version?.string;
    return { state, files, release, isSameVersion, isSameFiles: surelyUsed(files).length === 0 };
  };

  const latest = await compareWith(releases.latest);
  const isLatest = latest?.isSameVersion && latest.isSameFiles;
  const last = (isLatest && (await compareWith(releases.previous))) || latest;
  const isOwnUse = releases.earlierUse?.commit === releases.latest?.commit;
  const earlier = isOwnUse ? undefined : await compareWith(releases.earlierUse);

  const versionBefore = last && !last.isSameVersion ? last.release.version : releases.versionBefore;
  const [own, old, before] = [version?.string, last?.release.version, versionBefore].map((each) => semverOf(each));
  const changes = last ? changesBetween(last.state, now, last.files) : [];
  const tools = last && last.files.length + changes.length > 0 ? await compareTools?.(last.state, now) : undefined;
  // A server can change through a file that nothing is seen to name.
  for (const { name: server } of tools?.cautions ?? [])
    if (!changes.some((each) => each.kind === 'server' && each.name === server))
      changes.push({ change: 'changed', kind: 'server', name: server });
  const context = charactersOf(listingOf(plugin));
  return {
    name,
    version,
    since: last?.release,
    files: last?.files ?? [],
    changes,
    cautions: last ? [...cautionsBetween(last.state.plugin, plugin), ...(tools?.cautions ?? [])] : [],
    unknown: tools?.unknown ?? [],
    context: { before: last ? charactersOf(listingOf(last.state.plugin)) : 0, after: context },
    gone: goneFrom(plugin, changes),
    isPatch: Boolean(own && old && own.major === old.major && own.minor === old.minor && own.patch > old.patch),
    sameVersion: earlier?.isSameVersion && !earlier.isSameFiles ? earlier.release : undefined,
    higherVersion: own && before && own.compare(before) < 0 ? versionBefore : undefined,
    pin: latest && !isLatest ? releases.pin : undefined,
  };
}
