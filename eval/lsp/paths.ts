import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { realPath } from '../source/find-program.ts';

/**
 * One spelling for each file, whichever way its URI is written: links are followed, and a drive letter takes the
 * system's case. The file need not exist. Undefined for a URI that names no file, such as `untitled:1`.
 */
export function pathOf(uri: string): string | undefined {
  try {
    return followLinks(fileURLToPath(uri));
  } catch {
    return undefined;
  }
}

export const followLinks = (path: string): string =>
  existsSync(path) || dirname(path) === path ? realPath(path) : join(followLinks(dirname(path)), basename(path));
