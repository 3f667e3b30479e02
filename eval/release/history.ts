// What the marketplaces and the manifests said in each published commit, from one `git log`.
import { UsageError } from '../core/errors.ts';
import { MANIFEST_FILE, MARKETPLACE_FILE } from '../core/host/files.ts';
import { isRecord, jsonIn, listIn, type JsonObject } from '../core/objects.ts';
import { pluginRootOf } from '../loader/discover.ts';
import { askGit } from '../source/git.ts';
import { childPath, isWithin, joinPath, parentOf, pathBelow } from '../source/paths.ts';
import { decodeSource } from '../source/source-file.ts';
import type { Repository } from './repository.ts';

interface Entry {
  readonly folder?: string;
  readonly version?: string;
  /** The `sha` or `ref` of a git source. */
  readonly pin?: string;
}

/** A marketplace's entries by name. */
type Listing = ReadonlyMap<string, Entry>;

interface Manifest {
  readonly name?: string;
  readonly version?: string;
}

/** A commit that changed a marketplace or a manifest, with all of them as they then were, by their files' paths. */
export interface Revision {
  readonly commit: string;
  /** A file that does not parse counts as unchanged, here and in `manifests`. */
  readonly listings: ReadonlyMap<string, Listing>;
  readonly manifests: ReadonlyMap<string, Manifest>;
}

/** The commit from which a plugin had a version. */
export interface VersionStart {
  readonly commit: string;
  readonly version?: string;
  readonly folder: string;
}

/** A line of the log: the start of a commit, or a file that it changed. */
interface Change {
  readonly commit?: string;
  readonly path: string;
  readonly isDeleted?: boolean;
  readonly content?: { readonly listing: Listing } | { readonly listing?: undefined; readonly manifest: Manifest };
}

const [LINK_MODE, SUBMODULE_MODE] = ['120000', '160000'];
const LOG_SECONDS = 120;

/**
 * Oldest first, along first parents: a merged branch reached users with its merge.
 * `files` gives, for each of today's marketplaces and manifests, the file that holds its text: it may be a link.
 */
export async function readHistory(repository: Repository, files: ReadonlyMap<string, string>): Promise<Revision[]> {
  const { root, env, trees, published, submodules } = repository;
  const links = [...files].filter(([path, real]) => path !== real);
  const filesIn = (submodule: string) => [...files.values()].filter((path) => isWithin(submodule, path));
  const paths = [
    ...[MANIFEST_FILE, MARKETPLACE_FILE].map((name) => `:(glob)**/${name}`),
    ...[...links.map(([, real]) => real), ...submodules.keys()].map((path) => `:(literal)${path}`),
  ];
  const format = ['--format=%H', '--raw', '-z', '--no-abbrev', '--no-renames', '--relative', '--root'];
  const range = ['--first-parent', '-m', '--reverse', published, '--', ...paths];
  const log = await askGit(root, ['log', ...format, ...range], env, { magicPaths: true, seconds: LOG_SECONDS });
  if (log === undefined) throw new UsageError('git cannot read the history; fetch all of it, with no --filter');

  const read = async (path: string, id: string) => {
    const file = decodeSource(path, await trees.bytesOf(id));
    const value = 'problem' in file ? undefined : jsonIn(file.text);
    if (!isRecord(value)) return undefined;
    if (path.endsWith(MARKETPLACE_FILE)) return { listing: listingIn(value, ownerOf(path)) };
    return { manifest: { name: textOf(value.name), version: textOf(value.version) } };
  };
  const linkTo = new Map(links.map(([link, target]) => [target, link]));
  const records = [...log.matchAll(/:\d+ (\d+) \w+ (\w+) (\w)\0([^\0]*)\0|([\da-f]{40,})\0/g)];
  const eventOf = async (file: string, id: string | undefined, isDeleted = false): Promise<Change> => {
    const path = linkTo.get(file) ?? file;
    return { path, isDeleted, content: id === undefined ? undefined : await read(path, id) };
  };
  const events = await Promise.all(
    records.flatMap<Promise<Change>>(([, mode, id = '', status, file = '', commit]) => {
      if (commit !== undefined) return Promise.resolve({ commit, path: '' });
      if (mode !== SUBMODULE_MODE)
        return eventOf(file, status === 'D' || mode === LINK_MODE ? undefined : id, status === 'D');
      // A submodule's files reach users when the commit that it points to moves.
      return filesIn(file).map(async (path) => eventOf(path, await trees.fileIn(id, pathBelow(file, path))));
    }),
  );

  const revisions: Revision[] = [];
  let [listings, manifests] = [new Map<string, Listing>(), new Map<string, Manifest>()];
  for (const { commit, path, isDeleted, content } of events) {
    if (commit !== undefined) {
      [listings, manifests] = [new Map(listings), new Map(manifests)];
      revisions.push({ commit, listings, manifests });
    } else if (isDeleted) for (const files of [listings, manifests]) files.delete(path);
    else if (content?.listing) listings.set(path, content.listing);
    else if (content) manifests.set(path, content.manifest);
  }
  return revisions;
}

/** The folder that a manifest or a marketplace file speaks for. */
const ownerOf = (file: string): string => parentOf(parentOf(file));

const textOf = (value: unknown): string | undefined => (typeof value === 'string' && value ? value : undefined);

export function listingIn({ plugins, metadata }: JsonObject, folder = ''): Listing {
  const pluginRoot = isRecord(metadata) ? textOf(metadata.pluginRoot) : undefined;
  const entryOf = ({ source, version }: Record<string, unknown>): Entry => {
    if (typeof source === 'string')
      return { folder: joinPath(joinPath(folder, pluginRootOf(source, pluginRoot)), source), version: textOf(version) };
    const pin = isRecord(source) ? (textOf(source.sha) ?? textOf(source.ref)) : undefined;
    return { pin, version: textOf(version) };
  };
  const entries = listIn(plugins).filter(isRecord);
  return new Map(entries.flatMap((entry) => (typeof entry.name === 'string' ? [[entry.name, entryOf(entry)]] : [])));
}

/** Newest first. A plugin is followed by its name, so it may move. */
export function versionsOf(
  history: readonly Revision[],
  plugin: { readonly name: string; readonly folder: string; readonly listedIn?: string },
): VersionStart[] {
  const starts: VersionStart[] = [];
  for (const { commit, listings, manifests } of history) {
    const listing = listings.get(plugin.listedIn ?? MARKETPLACE_FILE);
    const entry = listing?.get(plugin.name);
    // Until the marketplace lists it, nobody can install it.
    if (plugin.listedIn && listing && !entry) continue;
    const folder = entry?.folder ?? folderByManifest(manifests, plugin);
    if (folder === undefined) continue;
    const version = manifests.get(childPath(folder, MANIFEST_FILE))?.version ?? entry?.version;
    if (starts.length === 0 || starts[0]?.version !== version) starts.unshift({ commit, version, folder });
  }
  return starts;
}

function folderByManifest(manifests: Revision['manifests'], { name, folder }: { name: string; folder: string }) {
  if (manifests.get(childPath(folder, MANIFEST_FILE))?.name === name) return folder;
  const [path] = [...manifests].find(([, manifest]) => manifest.name === name) ?? [];
  return path === undefined ? undefined : ownerOf(path);
}
