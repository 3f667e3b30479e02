import { join, posix } from 'node:path';
import { codeOf } from '../core/errors.ts';
import { byCodePoint, formatCount } from '../core/text.ts';
import { diskFiles, statusOf, type FileStatus, type FileSystem, type ItemKind } from './file-system.ts';
import { INPUT_LIMITS } from './limits.ts';
import { childPath, isWithin, leavesRoot, nameOf, normalizePath, parentOf } from './paths.ts';
import { describeAccessError, type SourceFile, type Unreadable } from './source-file.ts';

export type Entry =
  /** `real` is the path with links followed. A pipe or device counts as a file, and fails when read. */
  | { readonly kind: 'file' | 'folder'; readonly real: string }
  /** `spelling` is the path that exists if letter case is ignored. */
  | { readonly kind: 'missing'; readonly spelling?: string }
  /** By `..` or by a link. Nothing there is read. */
  | { readonly kind: 'outside' }
  | { readonly kind: 'broken'; readonly problem: string };

interface TreeOptions {
  /** The folders that a walk leaves out. What they hold is still found by its path. */
  readonly ignores?: (folder: string) => boolean;
  /** Swaps a file that was just read for an equal one of an earlier run. */
  readonly intern?: (file: SourceFile) => SourceFile;
}

interface Listing {
  /** Sorted. */
  readonly names: readonly string[];
  readonly kinds: ReadonlyMap<string, ItemKind>;
  readonly isEnvironment: boolean;
  /** The names by their form with letter case ignored, made when a name is first missed. */
  folded?: ReadonlyMap<string, string>;
}

const fold = (name: string): string => name.normalize().toLowerCase();
const MOST_SEARCHED_KEPT = 10_000;
const NEVER_WALKED: ReadonlySet<string> = new Set(['.git', 'node_modules', '__pycache__', '.venv', 'venv']);
/** What a virtual environment holds, whatever its name: Python's own mark, and conda's. */
const isEnvironment = (kinds: Listing['kinds']): boolean => kinds.has('pyvenv.cfg') || kinds.has('conda-meta');

/**
 * The files under one root, as a case-sensitive file system would show them. Paths are relative to the root, with
 * forward slashes; the root is ''. Each folder is listed, and each file read, once and only when asked for.
 */
export class FileTree {
  /** Every file that was read, by path. */
  readonly sources = new Map<string, SourceFile>();
  /** Every file and folder that was asked for and could not be read, by path. */
  readonly unreadable = new Map<string, Unreadable>();
  /** The ignored folders that a walk came to. */
  readonly ignored = new Set<string>();
  /** Absolute, with links followed. */
  readonly root: string;
  readonly files: FileSystem;
  private readonly entries = new Map<string, Entry>([['', { kind: 'folder', real: '' }]]);
  private readonly listings = new Map<string, Listing>();
  /** What `search` saw, so that a later walk does not list it again. */
  private readonly searched = new Map<string, Listing['kinds']>();
  private readonly followed = new Set<string>();
  private listed = 0;

  /** A string is a folder on disk. */
  constructor(
    files: FileSystem | string,
    private readonly options: TreeOptions = {},
  ) {
    this.files = typeof files === 'string' ? diskFiles(files) : files;
    this.root = this.files.root;
  }

  find(path: string): Entry {
    const known = this.entries.get(path);
    if (known) return known;
    const normal = normalizePath(path);
    const entry = normal === path ? this.look(path) : this.find(normal);
    this.entries.set(path, entry);
    return entry;
  }

  isFile(path: string): boolean {
    return this.find(path).kind === 'file';
  }

  isFolder(path: string): boolean {
    return this.find(path).kind === 'folder';
  }

  /** The names in a folder, sorted. None for anything else. */
  list(folder: string): readonly string[] {
    const entry = this.find(folder);
    return entry.kind === 'folder' ? this.listing(entry.real).names : [];
  }

  /** Whether some folders were left unread, because the root has too many files. */
  get isPastLimit(): boolean {
    return this.listed > INPUT_LIMITS.files;
  }

  /**
   * Every path below a folder that is not itself a folder. `enter` picks the subfolders to go into, by name.
   * Virtual environments are left out, and so are ignored folders unless `ignoredToo` is set.
   */
  walk(folder: string, enter: (name: string) => boolean = () => true, { ignoredToo = false } = {}): string[] {
    const found: string[] = [];
    const visited = new Set<string>();
    const visit = (path: string, real: string, depth: number): undefined => {
      if (depth > INPUT_LIMITS.folderDepth)
        return this.refuseFolder(
          path,
          'size',
          `is nested deeper than the limit of ${INPUT_LIMITS.folderDepth} folders`,
        );
      // Links can lead to one folder by exponentially many paths, or in a circle, which the host takes no harm from.
      if (visited.has(real)) return undefined;
      visited.add(real);
      // Where the walk starts, the author's files may lie beside an environment's packages.
      const { names, kinds, isEnvironment } = this.listing(real);
      if (isEnvironment && depth > 0) return undefined;
      names.forEach((name) => {
        const child = childPath(path, name);
        const entry = this.entryOf(kinds.get(name) ?? 'file', real === path ? child : childPath(real, name));
        if (entry.kind !== 'folder') found.push(child);
        else if (NEVER_WALKED.has(name) || !enter(name) || (isEnvironment && /^lib(64)?$/i.test(name))) return;
        else if (!ignoredToo && this.options.ignores?.(child)) this.ignored.add(child);
        else visit(child, entry.real, depth + 1);
      });
      return undefined;
    };
    const start = this.find(folder);
    if (start.kind === 'folder') visit(normalizePath(folder), start.real, 0);
    return found;
  }

  /**
   * What a real folder holds, or nothing if a walk would leave it out. Undefined when it cannot be listed. This records
   * no failure, and does not count towards the limit of files.
   */
  search(folder: string): Listing['kinds'] | undefined {
    if (NEVER_WALKED.has(nameOf(folder)) || (folder !== '' && this.options.ignores?.(folder))) return new Map();
    const kinds = this.tryListing(folder);
    return kinds && folder !== '' && isEnvironment(kinds) ? new Map() : kinds;
  }

  /** Whether a path is a folder that cannot be listed. As in `search`, this records no failure. */
  isClosed(path: string): boolean {
    const entry = this.find(path);
    return entry.kind === 'folder' && !this.tryListing(entry.real);
  }

  /** Whether a walk from above would leave this folder out. */
  isLeftOut(folder: string): boolean {
    const entry = this.find(folder);
    if (NEVER_WALKED.has(nameOf(folder)) || this.options.ignores?.(folder)) return true;
    return entry.kind === 'folder' && this.listing(entry.real).isEnvironment;
  }

  /** Each link that was followed so far, and each link on its way, with the path that it names. */
  links(): Map<string, string> {
    const links = new Map<string, string>();
    // Finding a target adds the links on its way to the set, and the loop comes to those too.
    for (const link of this.followed) {
      try {
        const target = this.files.readLink(link);
        links.set(link, target);
        this.find(target);
      } catch {
        // It was removed during the run.
      }
    }
    return links;
  }

  /** Undefined when the file is missing, and when it cannot be read, which `unreadable` then records. */
  read(path: string, maxBytes?: number): SourceFile | undefined {
    const known = this.sources.get(path);
    if (known || this.unreadable.has(path)) return known;
    const entry = this.find(path);
    if (entry.kind === 'missing') return undefined;
    if (entry.kind === 'outside') return this.refuse(path, 'outside', 'is a link that leads out of the linted folder');
    if (entry.kind === 'broken') return this.refuse(path, 'access', entry.problem);
    const file = this.files.read(entry.real, path, maxBytes);
    if ('problem' in file) return this.refuse(path, file.cause, file.problem);
    const isSmall = file.raw.length <= INPUT_LIMITS.scriptBytes;
    const kept = (isSmall && this.options.intern?.(file)) || file;
    this.sources.set(path, kept);
    return kept;
  }

  /** As `read`, for a file that need not be text: a failure is not recorded. */
  peek(path: string, maxBytes?: number): SourceFile | undefined {
    const known = this.unreadable.has(path);
    const file = this.read(path, maxBytes);
    if (!known) this.unreadable.delete(path);
    return file;
  }

  /** As `peek`, and the file is not kept among the `sources`. */
  glance(path: string, maxBytes?: number): SourceFile | undefined {
    const known = this.sources.has(path);
    const file = this.peek(path, maxBytes);
    if (!known) this.sources.delete(path);
    return file;
  }

  stat(path: string): FileStatus | undefined {
    const entry = this.find(path);
    return entry.kind === 'file' ? statusOf(this.files, entry.real) : undefined;
  }

  absolute(path: string): string {
    return join(this.root, path);
  }

  private refuse(path: string, cause: Unreadable['cause'], problem: string): undefined {
    this.unreadable.set(path, { path, cause, problem });
    return undefined;
  }

  private refuseFolder(path: string, cause: Unreadable['cause'], problem: string): undefined {
    this.unreadable.set(path, { path, cause, problem, isFolder: true });
    return undefined;
  }

  private look(path: string): Entry {
    if (!isWithin('', path) || posix.isAbsolute(path)) return { kind: 'outside' };
    // Longer than any system allows, and too deep to recurse over.
    if (path.length > 4096) return { kind: 'missing' };
    const name = nameOf(path);
    const above = parentOf(path);
    const parent = this.find(above);
    if (parent.kind === 'outside' || parent.kind === 'broken') return parent;
    if (parent.kind === 'folder') {
      const { kinds } = this.listing(parent.real);
      const kind = kinds.get(name);
      if (kind) return this.entryOf(kind, parent.real === above ? path : childPath(parent.real, name));
    }
    const folder = parent.kind === 'missing' ? parent.spelling : above;
    return { kind: 'missing', spelling: folder === undefined ? undefined : this.respell(folder, name) };
  }

  /** The path in a folder that has this name if letter case is ignored. */
  private respell(folder: string, name: string): string | undefined {
    const entry = this.find(folder);
    if (entry.kind !== 'folder') return undefined;
    const listing = this.listing(entry.real);
    listing.folded ??= new Map(listing.names.toReversed().map((each) => [fold(each), each]));
    const match = listing.kinds.has(name) ? name : listing.folded.get(fold(name));
    return match && childPath(folder, match);
  }

  private entryOf(kind: ItemKind, real: string): Entry {
    return kind === 'link' ? this.follow(real) : { kind, real };
  }

  private follow(link: string): Entry {
    this.followed.add(link);
    try {
      const { kind, real } = this.files.stat(link);
      return leavesRoot(real) ? { kind: 'outside' } : { kind, real };
    } catch (error) {
      const dangling = codeOf(error) === 'ENOENT';
      return { kind: 'broken', problem: dangling ? 'is a link to a missing file' : describeAccessError(error) };
    }
  }

  private listing(real: string): Listing {
    let listing = this.listings.get(real);
    if (!listing) {
      const kinds = this.readFolder(real);
      listing = { names: [...kinds.keys()].sort(byCodePoint), kinds, isEnvironment: isEnvironment(kinds) };
      this.listings.set(real, listing);
    }
    return listing;
  }

  private tryListing(real: string): Listing['kinds'] | undefined {
    try {
      const kinds = this.listings.get(real)?.kinds ?? this.searched.get(real) ?? this.files.list(real);
      if (this.searched.size < MOST_SEARCHED_KEPT) this.searched.set(real, kinds);
      return kinds;
    } catch {
      return undefined;
    }
  }

  private readFolder(real: string): Listing['kinds'] {
    if (this.isPastLimit) return new Map();
    try {
      const kinds = this.searched.get(real) ?? this.files.list(real);
      this.listed += kinds.size;
      if (!this.isPastLimit) return kinds;
      this.refuseFolder(real, 'size', `takes the root past the limit of ${formatCount(INPUT_LIMITS.files)} files`);
    } catch (error) {
      this.refuseFolder(real, 'access', describeAccessError(error));
    }
    return new Map();
  }
}
