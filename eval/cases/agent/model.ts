// What stands where the Claude Code in the sandbox looks for its model.
import { randomUUID } from 'node:crypto';
import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http';
import type { Environment } from '../../core/environment.ts';
import { messageOf } from '../../core/errors.ts';
import { parseObject, type JsonObject } from '../../core/objects.ts';
import type { Session } from '../../runtime/session.ts';
import type { Hide } from '../secrets.ts';
import type { Platform } from './platforms.ts';
import { readReply, type Reply } from '../../runtime/reply.ts';

export interface ModelRequest {
  readonly path: string;
  readonly query: string;
  readonly headers: IncomingHttpHeaders;
  readonly bytes: Buffer;
  readonly body: JsonObject;
  /** Aborts when Claude Code no longer waits. */
  readonly signal: AbortSignal;
}

/** The user's model, or a recording. */
export interface Model {
  readonly platform: Platform;
  /** For Claude Code. Its tools and hooks see these too. */
  readonly env: Environment;
  readonly hide?: Hide;
  answer(request: ModelRequest): Promise<Response>;
}

/** A request that was answered, with as much of its reply as came. */
export interface Exchange extends Pick<ModelRequest, 'headers' | 'body'> {
  readonly reply: Reply;
}

/** Keeps Claude Code from every server but its model's. */
export const QUIET = {
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: '1',
};

/** The API's own limit. */
const MOST_REQUEST_BYTES = 32 * 1024 * 1024;

export const refusal = (status: number, message: string): Response =>
  Response.json({ type: 'error', error: { type: 'api_error', message } }, { status });

/** Serves `model` in a session. Only model requests reach it, and each is kept. */
export function serveModel(session: Pick<Session, 'serve'>, model: Model): { url: string; exchanges(): Exchange[] } {
  // Without a sandbox of Linux, the port is open to every program on the machine.
  const secret = `/${randomUUID()}`;
  const answered: (Omit<Exchange, 'reply'> & { readonly type: string; readonly chunks: Uint8Array[] })[] = [];

  async function receive(request: IncomingMessage, signal: AbortSignal): Promise<ModelRequest | Response> {
    const { pathname, search: query } = new URL(request.url ?? '', 'http://127.0.0.1');
    const path = pathname.slice(secret.length);
    if (request.method !== 'POST' || !pathname.startsWith(secret) || !model.platform.paths.test(path))
      return refusal(404, 'only model requests leave the sandbox');
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of request as AsyncIterable<Buffer>)
      if ((size += chunk.length) <= MOST_REQUEST_BYTES) chunks.push(chunk);
    if (size > MOST_REQUEST_BYTES) return refusal(413, 'the request is too large');
    const bytes = Buffer.concat(chunks);
    return { path, query, headers: request.headers, bytes, body: parseObject(bytes.toString()), signal };
  }

  async function handle(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    const gone = new AbortController();
    outgoing.on('close', () => gone.abort());
    const request = await receive(incoming, gone.signal);
    const response =
      request instanceof Response
        ? request
        : await model.answer(request).catch((error: unknown) => refusal(400, messageOf(error)));
    const chunks: Uint8Array[] = [];
    if (response.ok && !(request instanceof Response) && !/count.tokens/.test(request.path))
      answered.push({
        headers: request.headers,
        body: request.body,
        type: response.headers.get('content-type') ?? '',
        chunks,
      });
    outgoing.writeHead(response.status, Object.fromEntries(response.headers));
    for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
      chunks.push(chunk);
      outgoing.write(chunk);
    }
    outgoing.end();
  }

  const url = session.serve((request, response) => void handle(request, response).catch(() => response.destroy()));
  return {
    url: url + secret,
    exchanges: () =>
      answered.map(({ type, chunks, ...request }) => ({ ...request, reply: readReply(type, Buffer.concat(chunks)) })),
  };
}
