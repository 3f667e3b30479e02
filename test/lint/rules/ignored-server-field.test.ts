import { expect, test } from 'vitest';
import { findingsOf } from '../../support/lint.ts';

const serving = (fields) => ({ '.mcp.json': { db: { command: 'db-server', ...fields } } });

test.each(['environment', 'Args', 'timout'])('finds %s', async (key) => {
  expect(await findingsOf(serving({ [key]: 1 }))).toEqual([
    `.mcp.json:4:5 warning ignored-server-field: "${key}" is ignored here`,
  ]);
});

test("allows another program's fields, and its name for a field beside the host's", async () => {
  expect(await findingsOf(serving({ description: 'Rows.', env: {}, environment: {} }))).toEqual([]);
});
