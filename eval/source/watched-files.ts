import { watch, type FSWatcher } from 'node:fs';
import { resolve } from 'node:path';
import { codeOf } from '../core/errors.ts';
import { statusOf, type FileSystem } from './file-system.ts';
import { parentOf } from './paths.ts';

export interface WatchOptions {
  /** Whether a change to this name in this folder means nothing. */
  readonly ignores?: (folder: string, name: string) => boolean;
  /** For runs that write files, which they would read back before the change is heard of. */
  readonly readsAfresh?: boolean;
  /** Hears why a folder cannot be watched. */
  readonly onError?: (error: unknown) => void;
}

/** Saving, and git, change the disk in several steps. A run starts this long after the first. */
export const SETTLE_MS = 80;

/**
 * Remembers what was read from the disk, and watches each folder that it came from. At any change it forgets
 * everything, and calls `onChange`.
 */
export class WatchedFiles {
  /** Undefined for a folder that the system would not watch. */
  private watchers = new Map<string, FSWatcher | undefined>();
  private answers = new Map<string, unknown>();

  constructor(
    private readonly disk: FileSystem,
    private readonly onChange: () => void,
    private readonly options: WatchOptions = {},
  ) {}

  /** For one run. */
  open(): FileSystem {
    const { disk } = this;
    // Git's index says which files are ignored, and on Windows which may run.
    if (statusOf(disk, '.git')?.kind === 'folder') this.watch('.git');
    return {
      ...disk,
      stamp: this.answers,
      list: (folder) =>
        this.recall(
          `list ${folder}`,
          () => folder,
          () => disk.list(folder),
        ),
      read: (path, name, maxBytes) =>
        this.recall(
          `read ${maxBytes} ${name}\0${path}`,
          () => parentOf(statusOf(disk, path)?.real ?? path),
          () => disk.read(path, name, maxBytes),
        ),
    };
  }

  /** Stops watching too, since a folder may have been replaced. */
  forget(): void {
    for (const watcher of this.watchers.values()) watcher?.close();
    this.watchers = new Map();
    this.answers = new Map();
  }

  /** The folder is watched before it is read, so that no change falls between the two. */
  private recall<Answer>(question: string, folderOf: () => string, ask: () => Answer): Answer {
    if (this.answers.has(question)) return this.answers.get(question) as Answer;
    const isWatched = this.watch(folderOf());
    const answer = ask();
    if (isWatched && !this.options.readsAfresh) this.answers.set(question, answer);
    return answer;
  }

  /** Until the next change. False when the folder is not there, or the system would not watch it. */
  watch(folder: string): boolean {
    if (this.watchers.has(folder)) return this.watchers.get(folder) !== undefined;
    const changed = () => {
      this.forget();
      this.onChange();
    };
    const heard = (_: string, name: string | null) => this.options.ignores?.(folder, name ?? '') || changed();
    try {
      this.watchers.set(folder, watch(resolve(this.disk.root, folder), heard).on('error', changed));
      return true;
    } catch (error) {
      if (codeOf(error) === 'ENOENT') return false;
      // As past the system's limit of watches. Such a folder is read anew in each run.
      this.watchers.set(folder, undefined);
      this.options.onError?.(error);
      return false;
    }
  }
}
