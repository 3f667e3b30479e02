import { statfsSync } from 'node:fs';
import { mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { briefly, codeOf, UsageError } from '../core/errors.ts';
import { canRun } from '../source/find-program.ts';

/** With less, a program would fail for want of room, and look broken. */
const LEAST_FREE_BYTES = 1024 * 1024;

const unusable = (problem: string): UsageError =>
  new UsageError(`the temporary folder ${tmpdir()} ${problem}; set TMPDIR to another folder`);

/** An empty folder, with links followed. `purpose` goes in its name. */
export async function makeFolder(purpose: string): Promise<string> {
  try {
    // A file system that counts no blocks has no limit.
    const { blocks, bavail, bsize } = statfsSync(tmpdir());
    if (blocks === 0 || bavail * bsize >= LEAST_FREE_BYTES)
      return await realpath(await mkdtemp(join(tmpdir(), `skillgate-${purpose}-`)));
  } catch (error) {
    if (!isFull(error)) throw unusable(`cannot be written (${briefly(error)})`);
  }
  throw unusable('is full');
}

const isFull = (error: unknown): boolean => ['ENOSPC', 'EDQUOT'].includes(codeOf(error) ?? '');

/** For an error from a write to a temporary folder. Any other than a full disk comes back as it is. */
export const explainFullDisk = (error: unknown): unknown => (isFull(error) ? unusable('is full') : error);

/** Throws `UsageError` unless a plugin's scripts could be written to a temporary folder, and run there. */
export const requireRoomToRun = (): Promise<void> =>
  withFolder('check', async (folder) => {
    await writeFile(join(folder, 'script'), '', { mode: 0o755 });
    if (!canRun(join(folder, 'script'))) throw unusable('lets no program run, as it is mounted noexec');
  });

/** A folder that will not go, as a hook may leave one, is left to the system: the result of the work in it stands. */
export const removeFolder = (folder: string): Promise<void> =>
  rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});

export async function withFolder<T>(purpose: string, use: (folder: string) => Promise<T>): Promise<T> {
  const folder = await makeFolder(purpose);
  return use(folder).finally(() => removeFolder(folder));
}
