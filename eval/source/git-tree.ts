import { realpathSync, writeFileSync } from 'node:fs';
import { posix } from 'node:path';
import type { Environment } from '../core/environment.ts';
import { UsageError } from '../core/errors.ts';
import { keptIn } from '../core/lists.ts';
import { quote } from '../core/text.ts';
import type { FileSystem, ItemKind } from './file-system.ts';
import { endProgram } from './find-program.ts';
import { startObjectReader } from './git.ts';
import { INPUT_LIMITS } from './limits.ts';
import { childPath, isWithin, joinPath, leavesRoot, parentOf, pathBelow } from './paths.ts';
import { decodeSource, describeAccessError, tooLarge } from './source-file.ts';

interface GitObject {
  readonly id: string;
  readonly type: string;
  readonly size: number;
  /** Absent for an object that is past every limit. */
  readonly bytes?: Buffer;
}

/** A file, link or folder of a commit. A submodule whose commit is not at hand is an empty folder. */
interface Item extends Omit<GitObject, 'type'> {
  readonly kind: ItemKind;
  readonly mode: number;
  readonly items?: ReadonlyMap<string, Item>;
}

export interface GitTree extends FileSystem {
  /** Git's name for what is at a path, which is the same wherever the content is. */
  idOf(path: string): string;
}

const [FOLDER, LINK, SUBMODULE] = [0o40000, 0o120000, 0o160000];
const MOST_LINKS = 40;

/** Reads the root as it was in any number of commits, with one process and no checkout. What they share is read once. */
export class GitTrees {
  private readonly root: string;
  private readonly child: ReturnType<typeof startObjectReader>;
  private readonly output?: AsyncIterator<Buffer>;
  private unread: Buffer = Buffer.alloc(0);
  private lastAnswer: Promise<unknown> = Promise.resolve();
  private readonly items = new Map<string, Promise<Item>>();

  private readonly submodules: GitTrees[] = [];

  constructor(
    root: string,
    private readonly env: Environment,
  ) {
    this.root = realpathSync.native(root);
    this.child = startObjectReader(this.root, env)?.on('error', () => {});
    this.child?.stdin.on('error', () => {});
    this.child?.stderr.resume();
    this.output = this.child?.stdout[Symbol.asyncIterator]();
  }

  /**
   * Undefined when there is no such commit, or the root was not in it. Throws when git cannot read it whole.
   * Given `only`, the tree may hold no other paths.
   */
  async at(commit: string, only?: readonly string[]): Promise<GitTree | undefined> {
    const top = /[\r\n]/.test(commit) ? undefined : await this.ask(`${commit}:./`);
    if (top?.type !== 'tree') return undefined;
    const part = only && (await this.loadPart(top.id, only));
    // A link may lead to any other path.
    return treeOf(this.root, part && !holdsLink(part) ? part : await this.load(top.id, FOLDER));
  }

  /** From now on, trees hold the files of the submodule that is checked out in this folder. */
  addSubmodule(folder: string): void {
    this.submodules.push(new GitTrees(`${this.root}/${folder}`, this.env));
  }

  /** The id of a file in a submodule's commit. */
  async fileIn(commit: string, path: string): Promise<string | undefined> {
    return /[\r\n]/.test(path) ? undefined : (await this.find(`${commit}:${path}`))?.id;
  }

  /** The id of the commit that a ref names. */
  async commitOf(ref: string): Promise<string | undefined> {
    return /[\r\n\0]/.test(ref) ? undefined : (await this.ask(`${ref}^{commit}`))?.id;
  }

  /** Empty for a file that is past every limit. It is not kept. */
  async bytesOf(id: string): Promise<Buffer> {
    return (await this.require(id)).bytes ?? Buffer.alloc(0);
  }

  /** The trees that were read stay usable. */
  close(): void {
    endProgram(this.child);
    for (const submodule of this.submodules) submodule.close();
  }

  private load(id: string, mode: number): Promise<Item> {
    return keptIn(this.items, `${mode} ${id}`, () => this.readItem(id, mode));
  }

  private async readItem(id: string, mode: number): Promise<Item> {
    if (mode === SUBMODULE) {
      const tree = await this.find(`${id}^{tree}`);
      return tree ? this.load(tree.id, FOLDER) : { id, mode, kind: 'folder', size: 0, items: new Map() };
    }
    if (mode !== FOLDER) return { ...(await this.require(id)), mode, kind: mode === LINK ? 'link' : 'file' };
    return this.readFolder(id, (entry) => this.load(entry.id, entry.mode));
  }

  private loadPart(folder: string, paths: readonly string[]): Promise<Item> {
    return this.readFolder(folder, ({ id, mode, name }) => {
      const wanted = paths.filter((path) => isWithin(name, path)).map((path) => pathBelow(name, path));
      if (wanted.length === 0) return undefined;
      return mode === FOLDER && !wanted.includes('') ? this.loadPart(id, wanted) : this.load(id, mode);
    });
  }

  /** Holds the entries that `read` gives an item for. */
  private async readFolder(id: string, read: (entry: TreeEntry) => Promise<Item> | undefined): Promise<Item> {
    const { bytes } = await this.require(id);
    if (!bytes) throw new UsageError(`the folder that git calls ${id} has too many files to read`);
    const items = [...entriesOf(bytes, id.length / 2)].flatMap(
      (entry) => read(entry)?.then((item) => [entry.name, item] as const) ?? [],
    );
    return { id, mode: FOLDER, kind: 'folder', size: 0, items: new Map(await Promise.all(items)) };
  }

  private async find(name: string): Promise<GitObject | undefined> {
    let object = await this.ask(name);
    for (const submodule of this.submodules) object ??= await submodule.ask(name);
    return object;
  }

  private async require(id: string): Promise<GitObject> {
    const object = await this.find(id);
    if (!object) throw new UsageError(`git lacks the object ${id}; fetch the whole history`);
    return object;
  }

  /** Questions are sent without waiting, and answered in order. */
  private ask(name: string): Promise<GitObject | undefined> {
    this.child?.stdin.write(`${name}\n`);
    const answer = this.lastAnswer.then(() => this.readAnswer());
    this.lastAnswer = answer;
    return answer;
  }

  private async readAnswer(): Promise<GitObject | undefined> {
    while (!this.unread.includes('\n')) this.unread = Buffer.concat([this.unread, await this.nextChunk()]);
    const header = (await this.take(this.unread.indexOf('\n') + 1))?.toString() ?? '';
    const [, id, type, size] = /^([\da-f]+) ([a-z]+) (\d+)\n/.exec(header) ?? [];
    if (!id || !type) return undefined;
    const bytes = await this.take(Number(size));
    await this.take(1);
    return { id, type, size: Number(size), bytes };
  }

  private async take(length: number): Promise<Buffer | undefined> {
    const parts: Buffer[] | undefined = length <= INPUT_LIMITS.dataBytes ? [] : undefined;
    for (let left = length; left > 0;) {
      if (this.unread.length === 0) this.unread = await this.nextChunk();
      const part = this.unread.subarray(0, left);
      this.unread = this.unread.subarray(part.length);
      parts?.push(part);
      left -= part.length;
    }
    return parts && Buffer.concat(parts);
  }

  private async nextChunk(): Promise<Buffer> {
    const next = await this.output?.next();
    if (!next || next.done)
      throw new UsageError(`cannot read the history of ${quote(this.root)}: that needs git and a whole repository`);
    return next.value;
  }
}

const holdsLink = ({ kind, items }: Item): boolean => kind === 'link' || [...(items?.values() ?? [])].some(holdsLink);

interface TreeEntry {
  readonly mode: number;
  readonly name: string;
  readonly id: string;
}

/** Each entry of a tree object is an octal mode, a space, a name, a zero byte and a binary id. */
function* entriesOf(tree: Buffer, idBytes: number): Generator<TreeEntry> {
  for (let start = 0, end = tree.indexOf(0); end >= 0; start = end + 1 + idBytes, end = tree.indexOf(0, start)) {
    const space = tree.indexOf(' ', start);
    yield {
      mode: Number.parseInt(tree.toString('latin1', start, space), 8),
      name: tree.toString('utf8', space + 1, end),
      id: tree.toString('hex', end + 1, end + 1 + idBytes),
    };
  }
}

function treeOf(root: string, top: Item): GitTree {
  const fail = (code: string) => Object.assign(new Error(code), { code });
  const targetOf = (link: string, { bytes }: Item) => {
    const target = bytes?.toString() ?? '';
    return posix.isAbsolute(target) ? '..' : joinPath(parentOf(link), target);
  };
  /** Follows every link. What lies outside the root has no item. */
  const find = (path: string, links = 0): { real: string; item?: Item } => {
    if (links > MOST_LINKS) throw fail('ELOOP');
    if (leavesRoot(path)) return { real: path };
    const names = path.split('/').filter(Boolean);
    let [real, item] = ['', top];
    for (const [index, name] of names.entries()) {
      const next = item.items?.get(name);
      if (!next) throw fail('ENOENT');
      [real, item] = [childPath(real, name), next];
      if (item.kind === 'link') return find(names.slice(index + 1).reduce(childPath, targetOf(real, item)), links + 1);
    }
    return { real, item };
  };
  const itemAt = (path: string) => {
    const { item } = find(path);
    if (!item) throw fail('ENOENT');
    return item;
  };
  return {
    root,
    isWorkTree: false,
    idOf: (path) => itemAt(path).id,
    list: (folder) => new Map([...(itemAt(folder).items ?? [])].map(([name, { kind }]) => [name, kind])),
    stat(path) {
      const { real, item } = find(path);
      return { kind: item?.items ? 'folder' : 'file', real, size: item?.size ?? 0, mode: item?.mode ?? 0 };
    },
    readLink(link) {
      const item = itemAt(parentOf(link)).items?.get(posix.basename(link));
      if (item?.kind !== 'link') throw fail('EINVAL');
      return targetOf(link, item);
    },
    copy(path, to) {
      const { bytes, mode } = itemAt(path);
      if (!bytes) throw new UsageError(`${path} is too large to read from a commit`);
      writeFileSync(to, bytes, { mode: mode & 0o777 });
    },
    read(path, name, maxBytes = INPUT_LIMITS.fileBytes) {
      try {
        const { items, size, bytes } = itemAt(path);
        if (items) return { path: name, cause: 'access', problem: 'is a folder, not a regular file' };
        if (bytes && size <= maxBytes) return decodeSource(name, bytes);
        return tooLarge(name, size, Math.min(maxBytes, INPUT_LIMITS.dataBytes));
      } catch (error) {
        return { path: name, cause: 'access', problem: describeAccessError(error) };
      }
    },
  };
}
