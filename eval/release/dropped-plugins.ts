import { MARKETPLACE_FILE } from '../core/host/files.ts';
import { isRecord, parseObject } from '../core/objects.ts';
import { byCodePoint } from '../core/text.ts';
import type { Marketplace } from '../loader/model.ts';
import { listingIn, type Revision } from './history.ts';
import type { Repository } from './repository.ts';

/** The names that the marketplace had in one commit. */
export async function namesAt({ trees }: Repository, commit: string): Promise<string[]> {
  const file = (await trees.at(commit, [MARKETPLACE_FILE]))?.read(MARKETPLACE_FILE, MARKETPLACE_FILE);
  return file && 'text' in file ? [...listingIn(parseObject(file.text)).keys()] : [];
}

/** The names that it has had since the newest of these releases, or else just before HEAD. HEAD may be the one to check. */
export function namesSince(
  { head }: Repository,
  history: readonly Revision[],
  releases: ReadonlySet<string>,
): string[] {
  const earlier = history.filter(({ commit }) => commit !== head);
  const start = earlier.findLastIndex(({ commit }) => releases.has(commit));
  const recent = [...earlier.slice(start), ...history.slice(-1)];
  return [...new Set(recent.map(({ listings }) => listings.get(MARKETPLACE_FILE)))].flatMap((listing) => [
    ...(listing?.keys() ?? []),
  ]);
}

export function droppedPlugins({ data }: Marketplace, namesBefore: readonly string[]): string[] {
  const listing = isRecord(data.value) ? listingIn(data.value) : undefined;
  const isKnown = (name: string) => listing?.has(name) || data.get('renames').get(name).exists;
  return [...new Set(namesBefore)].filter((name) => !isKnown(name)).sort(byCodePoint);
}
