import { createConnection } from 'vscode-languageserver/node';
import { EXIT } from '../core/verdict.ts';
import { serve } from '../lsp/server.ts';
import type { Session } from './session.ts';

/** `--lsp`. The library ends the process when the editor says so, closes the pipe, or is gone. */
export async function serveOnStandardStreams(session: Session): Promise<void> {
  await serve(createConnection(process.stdin, process.stdout), session.env);
  session.exitCode = EXIT.pass;
}
