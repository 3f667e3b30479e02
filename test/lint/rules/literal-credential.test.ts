import { expect, test } from 'vitest';
import { findingsOf } from '../../support/lint.ts';

test.each([
  [
    'in the environment',
    { '.mcp.json': { db: { command: 'db', env: { DB_API_KEY: 'k9'.repeat(12) } } } },
    ['.mcp.json:5:21 warning literal-credential: "DB_API_KEY" holds what looks like a real credential'],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

test.each([
  ['a placeholder', { '.mcp.json': { db: { command: 'db', env: { DB_API_KEY: 'your-key-goes-here-1234567' } } } }],
  ['a long value that is no secret', { '.mcp.json': { db: { command: 'db', env: { DB_NAME: 'k9'.repeat(12) } } } }],
])('leaves alone: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});
