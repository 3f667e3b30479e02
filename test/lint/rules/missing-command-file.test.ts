import { expect, test } from 'vitest';
import { hook } from '../../../eval/lint/examples.ts';
import { findingsOf } from '../../support/lint.ts';
import { ROOT, server } from '../../support/programs.ts';

test.each([
  [
    'read',
    hook(`cat "${ROOT}/a.md"`),
    ['hooks/hooks.json:8:29 critical missing-command-file: the hook needs "a.md", which does not exist'],
  ],
  [
    'redirected',
    hook(`tool < "${ROOT}/a"`),
    ['hooks/hooks.json:8:32 critical missing-command-file: the hook needs "a", which does not exist'],
  ],
  [
    'entered',
    hook(`cd "${ROOT}/server" && tool`),
    ['hooks/hooks.json:8:28 critical missing-command-file: the hook needs "server", which does not exist'],
  ],
  [
    'an option',
    server('tool', [`--config=${ROOT}/a.json`]),
    ['.mcp.json:6:10 warning missing-command-file: the server is given "a.json", which does not exist'],
  ],
  [
    'a variable of a server',
    server('tool', [], { env: { RULES: `${ROOT}/a.yaml` } }),
    ['.mcp.json:7:19 warning missing-command-file: the server is given "a.yaml", which does not exist'],
  ],
])('finds: %s', async (_, files, expected) => {
  expect(await findingsOf(files)).toEqual(expected);
});

test.each([
  ['written', hook(`tool --output "${ROOT}/a.json" "${ROOT}/state.json" > "${ROOT}/b.txt"; cat "${ROOT}/b.txt"`)],
  ['with a fallback', hook(`cat "${ROOT}/a.md" 2>/dev/null || echo none`)],
  ['only printed', hook(`echo "${ROOT}/a.md"`)],
])('allows: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});
