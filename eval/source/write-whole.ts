import {
  appendFileSync,
  chmodSync,
  chownSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readlinkSync,
  realpathSync,
  renameSync,
  statSync,
  unlinkSync,
  writeFileSync,
  type Stats,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { codeOf, messageOf, UsageError } from '../core/errors.ts';
import { lookUp } from '../core/objects.ts';

const CAUSES = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file would pass the limit on file size',
  EROFS: 'the file system is read-only',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EBUSY: 'it is a mount point or is in use, so it cannot be replaced',
  EISDIR: 'it is a folder',
  ENOTDIR: 'part of its path is not a folder',
  ELOOP: 'it is a link that leads back to itself',
};

/** Stands for a stream that is already open, even when that leads to a regular file. */
const OPEN_STREAM = /^\/dev\/(stdout|stderr|fd\/\d+)$|^\/proc\//;

export function writeError(name: string, error: unknown): UsageError {
  const code = codeOf(error) ?? '';
  const cause = lookUp(CAUSES, code);
  return new UsageError(`cannot write ${name}: ${cause ? `${cause} (${code})` : messageOf(error)}`);
}

/**
 * Writes all of `text`, or leaves the old file and throws a `UsageError` that calls the file `name`. Missing folders
 * are made. The file keeps its mode, its owner and its symbolic links. A hard link to it keeps the old text.
 */
export function writeWhole(absolute: string, name: string, text: string | Buffer): void {
  try {
    const old = statSync(absolute, { throwIfNoEntry: false });
    if (old && (!old.isFile() || OPEN_STREAM.test(absolute))) appendFileSync(absolute, text);
    else replace(followLinks(absolute), text, old);
  } catch (error) {
    throw writeError(name, error);
  }
}

/** Unlike `realpath`, this also follows a link to a file that is not there yet. */
function followLinks(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return followLinks(resolve(realpathSync(dirname(path)), readlinkSync(path)));
}

function replace(path: string, text: string | Buffer, old: Stats | undefined): void {
  mkdirSync(dirname(path), { recursive: true });
  const draft = join(dirname(path), `.skillgate-${Math.random().toString(36).slice(2)}.tmp`);
  try {
    // Unlike `writeSync`, this goes on after a short write, and so meets the error.
    writeFileSync(draft, text, { flag: 'wx', mode: old ? 0o600 : 0o666, flush: true });
    if (old) {
      const { uid, gid } = statSync(draft);
      if (uid !== old.uid || gid !== old.gid) chownSync(draft, old.uid, old.gid);
      chmodSync(draft, old.mode);
    }
    renameSync(draft, path);
  } catch (error) {
    if (existsSync(draft)) unlinkSync(draft);
    throw error;
  }
}
