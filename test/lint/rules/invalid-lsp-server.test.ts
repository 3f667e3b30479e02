import { expect, test } from 'vitest';
import { findingsOf } from '../../support/lint.ts';

test.each([
  [
    'no extensions',
    { '.lsp.json': { go: { command: 'gopls' } } },
    ['.lsp.json:2:3 critical invalid-lsp-server: go lacks "extensionToLanguage"'],
  ],
  [
    'no dot and an unknown key',
    { '.lsp.json': { go: { command: 'gopls', extensionToLanguage: { go: 'go' }, arg: [] } } },
    [
      '.lsp.json:5:7 critical invalid-lsp-server: extension "go" does not start with a dot',
      '.lsp.json:7:5 critical invalid-lsp-server: go has the unknown key "arg"',
    ],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

test.each([
  [
    'every option',
    {
      '.lsp.json': {
        go: {
          command: 'gopls',
          args: [],
          extensionToLanguage: { '.go': 'go' },
          transport: 'stdio',
          settings: {},
          maxRestarts: 2,
        },
      },
    },
  ],
])('leaves alone: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test('the wrapper that .mcp.json allows', async () => {
  const go = { command: 'gopls', extensionToLanguage: { '.go': 'go' } };
  expect(await findingsOf({ '.lsp.json': { lspServers: { go } } })).toEqual([
    '.lsp.json:2:3 critical invalid-lsp-server: "lspServers" is read as one server, and the servers in it do not load',
  ]);
});
