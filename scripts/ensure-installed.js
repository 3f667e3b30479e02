// Lets `npm start` and `npm test` work on a fresh clone: runs `npm ci` in each named folder whose packages are stale.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

for (const folder of process.argv.slice(2)) {
  if (modified(join(folder, 'node_modules', '.package-lock.json')) >= modified(join(folder, 'package-lock.json')))
    continue;
  // npm is a .cmd file on Windows, which only a shell can start. Standard output stays free for the report.
  const command = 'npm ci --include=dev --ignore-scripts --no-audit --no-fund';
  const { status } = spawnSync(command, { cwd: folder, shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 2);
}
