import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** An empty folder, with links followed. `purpose` goes in its name. */
export const makeFolder = async (purpose: string): Promise<string> =>
  realpath(await mkdtemp(join(tmpdir(), `skillgate-${purpose}-`)));

/** A folder that will not go, as a hook may leave one, is left to the system: the result of the work in it stands. */
export const removeFolder = (folder: string): Promise<void> =>
  rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});

export async function withFolder<T>(purpose: string, use: (folder: string) => Promise<T>): Promise<T> {
  const folder = await makeFolder(purpose);
  return use(folder).finally(() => removeFolder(folder));
}
