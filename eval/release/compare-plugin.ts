import parseVersion from 'semver/functions/parse.js';
import { charactersOf, listingOf } from '../lint/listing.ts';
import type { Comparison } from '../lint/rules/release/evidence.ts';
import { surelyUsed } from '../lint/rules/release/wording.ts';
import { cautionsBetween } from './cautions.ts';
import { changedFiles } from './changed-files.ts';
import { changesBetween, goneFrom } from './changes.ts';
import { installName, versionOf, type Edition, type OldEditions } from './edition.ts';
import type { Point, Releases } from './last-release.ts';

/** `1.2` is read as `1.2.0`. Null for a version that has no order. */
const semverOf = (version = '') => parseVersion(version.replace(/^v?\d+\.\d+$/, '$&.0'), { loose: true });

/** `others` are the folders of the root's plugins and skills. */
export async function comparePlugin(
  now: Edition,
  releases: Releases,
  editions: OldEditions,
  others: readonly string[],
): Promise<Comparison> {
  const { plugin } = now;
  const name = installName(plugin);
  const version = versionOf(plugin);
  const compareWith = async (point: Point | undefined) => {
    const edition = point && (await editions.find(name, point.commit, point.folder));
    if (!point || !edition) return undefined;
    const files = changedFiles(edition, now, others);
    const release = { ref: point.ref, version: versionOf(edition.plugin)?.string };
    const isSameVersion = release.version === version?.string;
    return { edition, files, release, isSameVersion, isSameFiles: surelyUsed(files).length === 0 };
  };

  const latest = await compareWith(releases.latest);
  const isLatest = latest?.isSameVersion && latest.isSameFiles;
  const last = (isLatest && (await compareWith(releases.previous))) || latest;
  const isOwnUse = releases.earlierUse?.commit === releases.latest?.commit;
  const earlier = isOwnUse ? undefined : await compareWith(releases.earlierUse);

  const versionBefore = last && !last.isSameVersion ? last.release.version : releases.versionBefore;
  const [own, old, before] = [version?.string, last?.release.version, versionBefore].map((each) => semverOf(each));
  const changes = last ? changesBetween(last.edition, now, last.files) : [];
  const context = charactersOf(listingOf(plugin));
  return {
    name,
    version,
    since: last?.release,
    files: last?.files ?? [],
    changes,
    cautions: last ? cautionsBetween(last.edition.plugin, plugin) : [],
    context: { before: last ? charactersOf(listingOf(last.edition.plugin)) : 0, after: context },
    gone: goneFrom(plugin, changes),
    isPatch: Boolean(own && old && own.major === old.major && own.minor === old.minor && own.patch > old.patch),
    sameVersion: earlier?.isSameVersion && !earlier.isSameFiles ? earlier.release : undefined,
    higherVersion: own && before && own.compare(before) < 0 ? versionBefore : undefined,
    pin: latest && !isLatest ? releases.pin : undefined,
  };
}
