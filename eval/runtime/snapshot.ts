import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

/** What tools make again when it is gone, so that an update loses nothing. */
const REMADE =
  /^(__pycache__|node_modules|\.?venv|\.(\w+_)?cache|.*\.(pyc|egg-info)|uv\.lock|bun\.lockb?|package-lock\.json)$/;

/** A mark for each file below a folder, by its path from there. The mark changes when the file is written. */
export type Snapshot = ReadonlyMap<string, string>;

export function takeSnapshot(root: string): Snapshot {
  const marks = new Map<string, string>();
  const visit = (path: string) => {
    try {
      const stats = lstatSync(join(root, path));
      if (!stats.isDirectory()) return void marks.set(path, `${stats.size} ${stats.mtimeMs} ${stats.mode}`);
      for (const name of readdirSync(join(root, path))) if (!REMADE.test(name)) visit(path ? `${path}/${name}` : name);
    } catch {
      // The plugin's code may remove a file or close a folder at any time.
    }
  };
  visit('');
  return marks;
}

export const writtenBetween = (before: Snapshot, after: Snapshot): string[] =>
  [...after].flatMap(([path, mark]) => (before.get(path) === mark ? [] : path));

export const isSame = (before: Snapshot, after: Snapshot): boolean =>
  before.size === after.size && writtenBetween(before, after).length === 0;
