import { join } from 'node:path';
import {
  CodeActionKind,
  MarkupKind,
  TextDocuments,
  TextDocumentSyncKind,
  type CodeAction,
  type Connection,
  type InitializeParams,
  type Range,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { Environment } from '../core/environment.ts';
import { lineEndOf } from '../lint/fix/apply-edits.ts';
import { rangeOf } from '../source/location.ts';
import { explain, meets, toRange } from './diagnostics.ts';
import { EditorState } from './editor-state.ts';
import type { Check } from './live-root.ts';
import { followLinks, pathOf } from './paths.ts';
import { quickFixesFor, type QuickFix } from './quick-fixes.ts';

/** Each quick fix costs a run or two, and a selection may hold any number of findings. */
const MOST_FINDINGS_FIXED = 10;

/** Answers an editor, until it asks the server to shut down. */
export function serve(connection: Connection, env: Environment): Promise<void> {
  const state = new EditorState(env, {
    publish: (params) => void connection.sendDiagnostics(params),
    logError: (message) => connection.console.error(message),
  });
  const pathsOf = (folders: readonly { uri: string }[]) => folders.flatMap(({ uri }) => pathOf(uri) ?? []);

  connection.onInitialize(({ workspaceFolders, rootUri, capabilities }: InitializeParams) => {
    connection.onInitialized(() => {
      state.changeFolders(pathsOf(workspaceFolders ?? (rootUri ? [{ uri: rootUri }] : [])));
      if (!capabilities.workspace?.workspaceFolders) return;
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) =>
        state.changeFolders(pathsOf(added), pathsOf(removed)),
      );
    });
    return {
      serverInfo: { name: 'skillgate' },
      capabilities: {
        textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
        hoverProvider: true,
        codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
        workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
      },
    };
  });

  // A path is worked out once, since a link on its way may change while the file is open.
  const paths = new Map<string, string | undefined>();
  const documents = new TextDocuments(TextDocument);
  documents.onDidOpen(({ document: { uri } }) => paths.set(uri, pathOf(uri)));
  documents.onDidChangeContent(({ document }) => {
    const { uri, version } = document;
    const path = paths.get(uri);
    if (path) state.changeFile(path, { uri, version, text: document.getText() });
  });
  documents.onDidClose(({ document: { uri } }) => {
    const path = paths.get(uri);
    paths.delete(uri);
    if (path) state.changeFile(path);
  });
  documents.onDidSave(() => state.reread());
  connection.onDidChangeWatchedFiles(() => state.reread());

  const withFindingsIn = <Answer>(uri: string, range: Range, use: Parameters<typeof state.withFindings<Answer>>[1]) =>
    state.withFindings(paths.get(uri) ?? '', (marks, check) =>
      use(
        marks.filter(({ diagnostic }) => meets(diagnostic.range, range)),
        check,
      ),
    );

  connection.onHover(({ textDocument: { uri }, position }) =>
    withFindingsIn(uri, { start: position, end: position }, (marks) => {
      const value = explain(marks.map(({ finding }) => finding));
      return value ? { contents: { kind: MarkupKind.Markdown, value } } : null;
    }),
  );

  connection.onCodeAction(({ textDocument: { uri }, range, context: { only } }, token) => {
    if (only && !only.includes(CodeActionKind.QuickFix)) return [];
    return withFindingsIn(uri, range, async (marks, check) => {
      const actions: CodeAction[] = [];
      for (const { finding, diagnostic } of marks.slice(0, MOST_FINDINGS_FIXED)) {
        if (token.isCancellationRequested) break;
        for (const fix of await quickFixesFor(finding, check)) {
          const edit = toWorkspaceEdit(fix, check, state);
          const { title, mends } = fix;
          actions.push({ title, kind: CodeActionKind.QuickFix, diagnostics: [diagnostic], isPreferred: mends, edit });
        }
      }
      return actions;
    });
  });

  documents.listen(connection);
  connection.listen();
  return new Promise((resolve) => connection.onShutdown(() => state.close().then(resolve)));
}

function toWorkspaceEdit({ file, edits }: QuickFix, { files }: Check, state: EditorState): WorkspaceEdit {
  const path = followLinks(join(files.root, file.path));
  const textEdits = edits.map(({ start, end, text }) => ({
    range: toRange(rangeOf(file, start, end), file, state.textOf(path)),
    newText: text.replaceAll('\n', lineEndOf(file.raw)),
  }));
  return { changes: { [state.uriOf(path)]: textEdits } };
}
