import { copyFile, mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { briefly } from '../core/errors.ts';
import { quote } from '../core/text.ts';
import type { Data } from '../source/data.ts';
import { FileTree } from '../source/file-tree.ts';
import { normalizePath } from '../source/paths.ts';
import { CaseError, type CaseInput } from './case.ts';
import { refuse } from './refusal.ts';

/** Whether a path stays inside a case's folder on every system. */
export function isInnerPath(written: string): boolean {
  // Windows drops the dots and spaces that end a name, so ".. " is ".." there.
  const leaves = /^\/|[\\:]|\p{Cc}/u.test(written) || written.split('/').some((step) => /^\.\.[. ]*$/.test(step));
  return !leaves && normalizePath(written) !== '';
}

export function requireInnerPath(written: string, data: Data): string {
  if (isInnerPath(written)) return normalizePath(written);
  throw refuse(data, `must name a file inside the case's folder, with forward slashes, but names ${quote(written)}`);
}

export async function writeStartingFiles(folder: string, { files = {}, copies = {} }: CaseInput): Promise<void> {
  for (const [path, text] of Object.entries({ ...files, ...copies })) {
    try {
      await mkdir(dirname(join(folder, path)), { recursive: true });
      if (Object.hasOwn(copies, path)) await copyFile(text, join(folder, path));
      else await writeFile(join(folder, path), text, { flag: 'wx', mode: text.startsWith('#!') ? 0o755 : 0o644 });
    } catch (error) {
      throw new CaseError(`cannot write the starting file ${quote(path)}: ${briefly(error)}`);
    }
  }
}

/** The folder's tree, or why it holds no file at `path`. No link is followed out of it. */
export function findInFolder(folder: string, path: string): FileTree | string {
  const tree = new FileTree(folder);
  const entry = tree.root === folder ? tree.find(path) : ({ kind: 'outside' } as const);
  if (entry.kind === 'file') return tree;
  if (entry.kind === 'missing')
    return `${quote(path)} was not created${entry.spelling ? `, though ${quote(entry.spelling)} was` : ''}`;
  if (entry.kind === 'broken') return `${quote(path)} ${entry.problem}`;
  return `${quote(path)} is ${entry.kind === 'folder' ? 'a folder' : "a link that leads out of the case's folder"}`;
}
