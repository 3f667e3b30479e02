import { MARKETPLACE_FILE } from '../core/host/files.ts';
import { keptIn } from '../core/lists.ts';
import type { Marketplace, Plugin, PluginParts } from '../loader/model.ts';
import { discoverAll } from '../loader/load-rest.ts';
import { ProjectReader } from '../loader/project-reader.ts';
import type { Data } from '../source/data.ts';
import type { FileSystem } from '../source/file-system.ts';
import { FileTree } from '../source/file-tree.ts';
import type { GitTree, GitTrees } from '../source/git-tree.ts';
import { INPUT_LIMITS } from '../source/limits.ts';
import { childPath, foldersAbove, pathBelow } from '../source/paths.ts';
import type { SourceFile } from '../source/source-file.ts';
import { filesIn, snapshotOf, type ShippedFile, type Snapshot } from './snapshot.ts';

/** A plugin as it is at one time. Only that of the work tree has its programs and pages followed. */
export interface PluginState {
  readonly plugin: PluginParts & Partial<Pick<Plugin, 'programs' | 'pages'>>;
  /** The marketplace entry that has its name and a git source. */
  readonly gitEntry?: Data;
  /** The string that the host goes by. */
  readonly version?: Data;
  /** By their paths from its folder. */
  readonly files: ReadonlyMap<string, ShippedFile>;
  /** The disk or the commit. */
  readonly source: FileSystem;
  /** Undefined for a file that is missing, or is no text. */
  read(path: string): SourceFile | undefined;
}

/** The name by which users install it. */
export const installName = ({ entry, name }: PluginParts): string => entry?.get('name').string ?? name;

export const versionOf = ({ manifest, entry }: PluginParts, gitEntry?: Data): Data | undefined =>
  [manifest, entry ?? gitEntry].map((data) => data?.get('version')).find((version) => version?.string);

export function stateOf(plugin: PluginState['plugin'], snapshot: Snapshot, marketplace?: Marketplace): PluginState {
  const entries = plugin.entry ? [] : (marketplace?.data.get('plugins').items() ?? []);
  const gitEntry = entries.find((entry) => entry.get('name').string === plugin.name);
  const files = filesIn(snapshot, plugin.folder);
  // What git ignores is loaded from the disk, but never released.
  const documents = plugin.documents.filter(({ file }) => files.has(pathBelow(plugin.folder, file.path)));
  return {
    plugin: { ...plugin, documents },
    gitEntry,
    version: versionOf(plugin, gitEntry),
    files,
    source: snapshot.files,
    read(path) {
      const real = files.get(path)?.real;
      const file = real === undefined ? undefined : snapshot.files.read(real, path, INPUT_LIMITS.scriptBytes);
      return file && 'text' in file ? file : undefined;
    },
  };
}

interface Loaded {
  readonly plugins: readonly PluginParts[];
  readonly marketplace?: Marketplace;
  readonly snapshot: Snapshot;
}

const load = (tree: GitTree | undefined): Loaded | undefined =>
  tree && { ...discoverAll(new ProjectReader(new FileTree(tree))), snapshot: snapshotOf(tree) };

/** Loads plugins from commits, as Tier 1 does from the disk. */
export class PastStates {
  private readonly whole = new Map<string, Promise<Loaded | undefined>>();

  constructor(private readonly trees: GitTrees) {}

  /** Only `folder` and the marketplaces above it are read, if the plugin is there. */
  async find(name: string, commit: string, folder: string): Promise<PluginState | undefined> {
    const pick = (loaded: Loaded | undefined) => {
      const named = loaded?.plugins.filter((each) => each.kind === 'plugin' && installName(each) === name);
      const plugin = named?.find((each) => each.entry) ?? named?.find((each) => each.folder === folder) ?? named?.[0];
      return loaded && plugin && stateOf(plugin, loaded.snapshot, loaded.marketplace);
    };
    const marketplaces = foldersAbove(folder).map((above) => childPath(above, MARKETPLACE_FILE));
    const part = folder === '' ? undefined : pick(load(await this.trees.at(commit, [...marketplaces, folder])));
    if (part) return part;
    return pick(await keptIn(this.whole, commit, () => this.trees.at(commit).then(load)));
  }
}
