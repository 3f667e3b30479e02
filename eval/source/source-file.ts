import { isUtf8 } from 'node:buffer';
import { closeSync, constants, fstatSync, openSync, readFileSync } from 'node:fs';
import { codeOf, messageOf, UsageError } from '../core/errors.ts';
import { lookUp } from '../core/objects.ts';
import { formatCount } from '../core/text.ts';
import { INPUT_LIMITS } from './limits.ts';

export interface SourceFile {
  /** The name that reports show. */
  readonly path: string;
  /** With no byte-order mark, and `\n` at each line end. Offsets index this. */
  readonly text: string;
  /** As decoded, with its own line ends and no byte-order mark. */
  readonly raw: string;
  readonly bom: boolean;
  readonly encoding: 'UTF-8' | 'UTF-16' | 'Windows-1252';
}

export interface Unreadable {
  readonly path: string;
  readonly cause: 'size' | 'binary' | 'access' | 'outside';
  /** It was to be listed, and not read. */
  readonly isFolder?: boolean;
  /** Completes "the file …", or "the folder …". */
  readonly problem: string;
}

const ACCESS_PROBLEMS = {
  ENOENT: 'does not exist',
  ENOTDIR: 'does not exist',
  EACCES: 'cannot be read: permission denied',
  EPERM: 'cannot be read: permission denied',
  ELOOP: 'is a link that leads back to itself',
  EISDIR: 'is a folder',
  ENXIO: 'is a socket or device, not a regular file',
};

export const describeAccessError = (error: unknown): string =>
  lookUp(ACCESS_PROBLEMS, codeOf(error) ?? '') ?? `cannot be read: ${codeOf(error) ?? messageOf(error)}`;

export function sourceOf(path: string, decoded: string, encoding: SourceFile['encoding'] = 'UTF-8'): SourceFile {
  const bom = decoded.charCodeAt(0) === 0xfeff;
  const raw = bom ? decoded.slice(1) : decoded;
  // A lone carriage return ends a line only in a file that has no line feed.
  const text = raw.includes('\r') ? raw.replaceAll(raw.includes('\n') ? '\r\n' : '\r', '\n') : raw;
  return { path, text, raw, bom, encoding };
}

/** The text as it is saved, with its byte-order mark and its own line ends. */
export const contentOf = ({ bom, raw }: SourceFile): string => (bom ? `\uFEFF${raw}` : raw);

/**
 * Works a result out once for each file. `Parsers` hands out one object for a file until its content changes, so the
 * result lasts from run to run. Further arguments must follow from the file.
 */
export function oncePerFile<Rest extends unknown[], Result extends object>(
  make: (file: SourceFile, ...rest: Rest) => Result,
): (file: SourceFile, ...rest: Rest) => Result {
  const results = new WeakMap<SourceFile, Result>();
  return (file, ...rest) => {
    let result = results.get(file);
    if (!result) results.set(file, (result = make(file, ...rest)));
    return result;
  };
}

export const tooLarge = (path: string, size: number, maxBytes: number): Unreadable => ({
  path,
  cause: 'size',
  problem: `is too large: it has ${formatCount(size)} bytes; the limit is ${formatCount(maxBytes)}`,
});

/** Reads a text file, however it was saved. Never blocks on a pipe, and refuses more than `maxBytes`. */
export function readSource(
  absolute: string,
  path: string,
  maxBytes: number = INPUT_LIMITS.fileBytes,
): SourceFile | Unreadable {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(absolute, constants.O_RDONLY | constants.O_NONBLOCK);
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) {
      const kind = stats.isDirectory() ? 'a folder' : stats.isFIFO() ? 'a named pipe' : 'a device';
      return { path, cause: 'access', problem: `is ${kind}, not a regular file` };
    }
    if (stats.size > maxBytes) return tooLarge(path, stats.size, maxBytes);
    return decodeSource(path, readFileSync(descriptor));
  } catch (error) {
    return { path, cause: 'access', problem: describeAccessError(error) };
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** For a file that the command cannot do without. */
export function requireReadable(file: SourceFile | Unreadable): SourceFile {
  if ('problem' in file) throw new UsageError(`${file.path}: the file ${file.problem}`);
  return file;
}

export const requireSource = (absolute: string, path: string, maxBytes?: number): SourceFile =>
  requireReadable(readSource(absolute, path, maxBytes));

export function decodeSource(path: string, bytes: Buffer): SourceFile | Unreadable {
  const wide = utf16Order(bytes);
  if (wide) {
    const text = new TextDecoder(wide, { ignoreBOM: true }).decode(bytes);
    if (!text.includes('\0')) return sourceOf(path, text, 'UTF-16');
  }
  // The host reads past stray zero bytes, which editors leave as padding. A binary file starts with no line of text.
  const zero = bytes.indexOf(0);
  if (zero >= 0 && !(isUtf8(bytes) && bytes.subarray(0, zero).includes(10)))
    return { path, cause: 'binary', problem: 'holds binary data, not text' };
  if (isUtf8(bytes)) return sourceOf(path, bytes.toString());
  // Without `stream`, some Node 20 releases decode this as Latin-1 and lose curly quotes and dashes.
  return sourceOf(path, new TextDecoder('windows-1252').decode(bytes, { stream: true }), 'Windows-1252');
}

/** By the byte-order mark, or else by the zero bytes of four ASCII characters. */
function utf16Order(bytes: Buffer): 'utf-16le' | 'utf-16be' | undefined {
  const ascii = (first: number) => [0, 2, 4, 6].every((i) => bytes[i + 1 - first] === 0 && (bytes[i + first] ?? 0) > 8);
  if ((bytes[0] === 0xff && bytes[1] === 0xfe) || ascii(0)) return 'utf-16le';
  return (bytes[0] === 0xfe && bytes[1] === 0xff) || ascii(1) ? 'utf-16be' : undefined;
}
