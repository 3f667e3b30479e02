#!/usr/bin/env node
// pre-commit runs this from its own clone, which never changes, so one build serves every later commit.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const command = new URL('../dist/skillgate.cjs', import.meta.url);

if (!existsSync(command)) {
  const cwd = fileURLToPath(new URL('..', import.meta.url));
  const { status } = spawnSync('npm run -s setup', { cwd, shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(2);
}
await import(command.href);
