import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { pathToFileURL } from 'node:url';
import { onTestFinished } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import {
  createConnection,
  createMessageConnection,
  StreamMessageReader,
  StreamMessageWriter,
} from 'vscode-languageserver/node';
import { serve } from '../../eval/lsp/server.ts';
import { cleanEnv } from './cli.ts';

const EVERYTHING = { start: { line: 0, character: 0 }, end: { line: 9999, character: 0 } };

/** An editor that talks to a server in this process. Paths are relative to `root`; `spell` rewrites each URI. */
export async function openEditor(root, { folders = [], spell = (uri) => uri } = {}) {
  const [up, down] = [new PassThrough(), new PassThrough()];
  void serve(createConnection(new StreamMessageReader(up), new StreamMessageWriter(down)), cleanEnv());
  const client = createMessageConnection(new StreamMessageReader(down), new StreamMessageWriter(up));
  const shown = new Map();
  const logs = [];
  client.onNotification('textDocument/publishDiagnostics', ({ uri, diagnostics }) => void shown.set(uri, diagnostics));
  client.onNotification('window/logMessage', ({ message }) => void logs.push(message));
  client.listen();
  const uriOf = (path) => spell(pathToFileURL(join(root, path)).href);
  const folderOf = (path) => ({ uri: uriOf(path), name: path });
  await client.sendRequest('initialize', {
    processId: null,
    workspaceFolders: folders.map(folderOf),
    capabilities: { workspace: { workspaceFolders: true } },
  });
  await client.sendNotification('initialized', {});
  onTestFinished(() => client.sendRequest('shutdown'));

  const texts = new Map();
  let version = 0;
  const about = (path) => ({ textDocument: { uri: uriOf(path) } });
  const editor = {
    client,
    logs,
    uriOf,
    open(path, text = readFileSync(join(root, path), 'utf8')) {
      texts.set(path, text);
      const textDocument = { uri: uriOf(path), languageId: '', version: ++version, text };
      return client.sendNotification('textDocument/didOpen', { textDocument });
    },
    type(path, text) {
      texts.set(path, text);
      const textDocument = { uri: uriOf(path), version: ++version };
      return client.sendNotification('textDocument/didChange', { textDocument, contentChanges: [{ text }] });
    },
    close: (path) => client.sendNotification('textDocument/didClose', about(path)),
    changeFolders: (added, removed) =>
      client.sendNotification('workspace/didChangeWorkspaceFolders', {
        event: { added: added.map(folderOf), removed: removed.map(folderOf) },
      }),
    hover: (path, line, character) =>
      client.sendRequest('textDocument/hover', { ...about(path), position: { line, character } }),
    /** The server answers a request only once it has published what is due. */
    async diagnostics(path) {
      await editor.hover(path, 9999, 0);
      return shown.get(uriOf(path)) ?? [];
    },
    rules: async (path) => (await editor.diagnostics(path)).map(({ code, message }) => code ?? message),
    /** By title, the text that each action would leave in the open file. */
    async actions(path) {
      const params = { ...about(path), range: EVERYTHING, context: { diagnostics: [] } };
      const actions = (await client.sendRequest('textDocument/codeAction', params)) ?? [];
      const document = TextDocument.create('', '', 0, texts.get(path));
      return Object.fromEntries(
        actions.map(({ title, edit }) => [title, TextDocument.applyEdits(document, edit.changes[uriOf(path)] ?? [])]),
      );
    },
  };
  return editor;
}
