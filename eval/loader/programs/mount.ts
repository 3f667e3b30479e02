// Shell values are absolute paths, in a made-up file system in which no path that an author could write leads to the root.
import { posix } from 'node:path';

const MARK = '\uE000';
/** Deep enough that `..` cannot climb out and pass for a real path. */
const ROOT = `/${MARK}`.repeat(12);

/** The user's project, as a plugin sees it. */
export const USER_PROJECT = '/\uE002';

export const mounted = (path: string): string => (path === '' ? ROOT : `${ROOT}/${path}`);

/** The path from the root, which starts with `..` if it leads out; undefined for a path that is elsewhere. */
export const unmounted = (path: string): string | undefined =>
  path.startsWith(`/${MARK}`) ? posix.relative(ROOT, path) : undefined;

/** Whether a path that is shown to the user would hold a made-up part. */
export const isMadeUp = (text: string): boolean => /[\uE000-\uE002]/.test(text);
