// How Claude Code 2.1.358 speaks to a stdio server. test/e2e/servers.test.ts checks it.
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import type { CallToolResult, Client, StandardSchemaV1 } from '@modelcontextprotocol/client';
import { messageOf } from '../../core/errors.ts';
import { recordIn, type JsonObject } from '../../core/objects.ts';
import { didYouMean } from '../../core/suggest.ts';
import { quote } from '../../core/text.ts';
import type { Data } from '../../source/data.ts';
import { serverLaunch, type Refusal } from '../launch.ts';
import type { Observation } from '../observation.ts';
import type { RunOptions } from '../observe.ts';
import type { Session } from '../session.ts';
import { ServerProcess } from './server-process.ts';
import { toolNameOf } from './tool-names.ts';
import { offerOf, type Offer } from './tools.ts';

/** Its texts are as the server gave them. They need `session.show`. */
export interface Connection {
  /** Gives the error when the server did not connect, or gives no list. */
  listTools(): Promise<Offer | { readonly error: string }>;
  /** Anything that goes wrong is an error result, as it is for the model. */
  callTool(name: string, input: JsonObject): Promise<ToolResult>;
  hasEnded(): boolean;
  /** Ends the server. `noise` is the first line of its standard output that was no message. */
  close(): Promise<{ readonly run: Observation; readonly noise?: string }>;
}

interface ToolResult {
  readonly text: string;
  readonly isError: boolean;
}

/** The server's own end is the only limit. */
const NO_LIMIT = { timeout: 2 ** 31 - 1 };
const DISCOVER_MS = 3000;
const LIST_RETRIES_MS = [250, 500, 1000];
const NO_SUCH_METHOD = -32601;
const MOST_PAGES = 1000;

/** The SDK would refuse a whole list for one bad tool. */
const UNCHECKED: StandardSchemaV1 = {
  '~standard': { version: 1, vendor: 'skillgate', validate: (value) => ({ value }) },
};

/** Starts the server of one entry of `mcpServers`. `options.seconds` is for its whole life. */
export async function connectServer(entry: Data, session: Session, options: RunOptions): Promise<Connection | Refusal> {
  if (entry.get('url').exists) return { refusal: 'a remote server is never contacted' };
  if (!entry.get('command').string) return { refusal: 'it has no command' };
  const launch = serverLaunch(entry, session);
  if ('refusal' in launch) return launch;
  const { server, client, error } = await shakeHands(() => new ServerProcess(launch, session, options), session);

  let offer: ReturnType<Connection['listTools']> | undefined;
  client.setNotificationHandler('notifications/tools/list_changed', () => (offer = undefined));
  async function list(): ReturnType<Connection['listTools']> {
    if (error !== undefined) return { error };
    const fullNameOf = (tool: string) => toolNameOf(session.installed.plugin, entry.key, tool);
    for (let tries = 0; ; tries++) {
      try {
        return offerOf(await listPages(client), client.getInstructions() ?? '', fullNameOf);
      } catch (cause) {
        const isFinal = server.hasEnded || recordIn(cause).code === NO_SUCH_METHOD;
        if (isFinal || tries === LIST_RETRIES_MS.length) return { error: messageOf(cause) };
        await sleep(LIST_RETRIES_MS[tries]);
      }
    }
  }
  const listTools = () => (offer ??= list());
  return {
    listTools,
    async callTool(name, input) {
      const fail = (cause: unknown) => ({ text: messageOf(cause), isError: true });
      const refusal = whyNotOffered(name, await listTools());
      if (refusal !== undefined) return fail(refusal);
      return client
        .request({ method: 'tools/call', params: { name, arguments: input } }, NO_LIMIT)
        .then(readResult, fail);
    },
    hasEnded: () => server.hasEnded,
    async close() {
      server.stop();
      return { run: await server.done, noise: server.noise };
    },
  };
}

async function shakeHands(start: () => ServerProcess, session: Session) {
  const attempt = async (server: ServerProcess, mode: 'auto' | 'legacy') => {
    const client = await newClient(mode, session);
    const error = await client.connect(server, NO_LIMIT).then(() => undefined, messageOf);
    return { server, client, error };
  };
  const first = await attempt(start(), 'auto');
  const { server, error } = first;
  if (error === undefined) return first;
  // Some servers exit on any request before `initialize`.
  if (server.hasEnded) return (await server.done).ending === 'exit' ? attempt(start(), 'legacy') : first;
  // One that starts slowly reads `server/discover` after we gave up on it, and may then refuse `initialize`.
  await server.close();
  const second = await attempt(server, 'auto');
  return second.error === undefined ? second : first;
}

async function newClient(mode: 'auto' | 'legacy', { project }: Session): Promise<Client> {
  const { Client } = await import('@modelcontextprotocol/client');
  const client = new Client(
    // A server may choose its tools by the client's name.
    { name: 'claude-code', title: 'skillgate', version: '2.1.358' },
    {
      capabilities: { roots: { listChanged: true }, elicitation: { form: {}, url: {} } },
      versionNegotiation: { mode, probe: { timeoutMs: DISCOVER_MS } },
    },
  );
  client.setRequestHandler('roots/list', () => ({ roots: [{ uri: pathToFileURL(project).href }] }));
  // No user is there to answer.
  client.setRequestHandler('elicitation/create', () => ({ action: 'cancel' }));
  return client;
}

async function listPages(client: Client): Promise<unknown[]> {
  const pages: unknown[][] = [];
  const cursors = new Set<string>();
  for (let params = client.getServerCapabilities()?.tools && {}; params && pages.length < MOST_PAGES;) {
    const { tools, nextCursor: cursor } = recordIn(
      await client.request({ method: 'tools/list', params }, UNCHECKED, NO_LIMIT),
    );
    if (!Array.isArray(tools)) throw new Error('its answer to tools/list has no list "tools"');
    pages.push(tools);
    params = typeof cursor === 'string' && cursor && !cursors.has(cursor) ? { cursor } : undefined;
    cursors.add(String(cursor));
  }
  return pages.flat();
}

function whyNotOffered(name: string, offer: Offer | { readonly error: string }): string | undefined {
  if ('error' in offer) return `the server gives no list of tools: ${offer.error}`;
  const names = offer.tools.map((tool) => tool.name);
  if (names.includes(name)) return undefined;
  const dropped = offer.dropped.find((tool) => tool.name === name);
  if (dropped) return `Claude Code drops the tool ${quote(name)}: ${dropped.reason}`;
  return `the server has no tool ${quote(name)}; ${didYouMean(name, names) ?? `it offers ${names.join(', ') || 'none'}`}`;
}

/** The model gets structured content in place of the text. */
function readResult({ content = [], structuredContent, isError = false }: CallToolResult): ToolResult {
  if (structuredContent !== undefined && !isError) return { text: JSON.stringify(structuredContent), isError };
  const texts = content.map((block) => {
    if (block.type === 'text') return block.text;
    if (block.type === 'resource_link') return `[Resource link: ${block.name}] ${block.uri}`;
    return block.type === 'resource' && 'text' in block.resource ? block.resource.text : `[${block.type}]`;
  });
  return { text: texts.join('\n'), isError };
}
