import validateServer from 'virtual:validators/lsp-server';
import { quote } from '../../../core/text.ts';
import { schemaProblems } from '../../problems.ts';
import type { Rule } from '../../rule.ts';

export const invalidLspServer: Rule = {
  id: 'invalid-lsp-server',
  severity: 'critical',
  why: 'One malformed or unknown field makes Claude Code reject the whole LSP file, and it says so only in its debug log.',
  bad: { '.lsp.json': { go: { command: 'gopls' } } },
  good: { '.lsp.json': { go: { command: 'gopls', extensionToLanguage: { '.go': 'go' } } } },
  *check({ lspServers }) {
    for (const server of lspServers) {
      if (server.key === 'lspServers') {
        const message = '"lspServers" is read as one server, and the servers in it do not load';
        yield { at: server.keyAt, message, help: 'put the servers at the top level of the file' };
        continue;
      }
      yield* schemaProblems(validateServer, server, 'Claude Code rejects the LSP servers');
      for (const extension of server.get('extensionToLanguage').members()) {
        if (/^\../.test(extension.key)) continue;
        yield {
          at: extension.keyAt,
          message: `extension ${quote(extension.key)} does not start with a dot`,
          help: `write ".${extension.key.replace(/^\*?\./, '')}"`,
        };
      }
    }
  },
};
