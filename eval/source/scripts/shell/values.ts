import { posix } from 'node:path';

/** Stands in a value for each part that is known only at run time. */
export const UNKNOWN = '\uE001';

/** A longer value counts as unknown, so that `a=$a$a` cannot double without end. */
export const LONGEST_PATH = 1024;

export const isKnown = (value: string): boolean => !value.includes(UNKNOWN);

/** One word of a command. */
export interface Argument {
  /** After quotes are removed and variables expanded. */
  readonly value: string;
  /** As written. */
  readonly text: string;
  readonly offset: number;
}

/** Where a path leads from a working folder. The result is relative while the folder is. */
export function pathFrom(folder: string, path: string): string {
  if (!isKnown(path) || /^([~$]|[A-Za-z]:[\\/])/.test(path)) return path;
  if (folder === '.' && path !== '' && !path.includes('/')) return path;
  if (path.startsWith('/')) return /\/[./]/.test(path) ? posix.normalize(path) : path;
  return isKnown(folder) && folder.length <= LONGEST_PATH ? posix.join(folder, path) : UNKNOWN;
}
