import { readdirSync } from 'node:fs';
import { join } from 'node:path';

const packages = join(import.meta.dirname, '../test/host/node_modules/@anthropic-ai');

/** The pinned Claude Code, which `npm run bench` and `npm run test:e2e` install. */
export const host = join(
  packages,
  readdirSync(packages).find((name) => name.startsWith('claude-code-')),
  'claude',
);
