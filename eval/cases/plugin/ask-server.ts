import { startDeadline } from '../../core/halt.ts';
import { keptIn } from '../../core/lists.ts';
import { didYouMean } from '../../core/suggest.ts';
import { quote } from '../../core/text.ts';
import { connectServer, type Connection } from '../../runtime/mcp/connect.ts';
import { outlineTools } from '../../runtime/mcp/tool-breaks.ts';
import { whyNeverRan } from '../../runtime/never-ran.ts';
import type { Data } from '../../source/data.ts';
import type { Output, ServerAction } from '../case.ts';
import { describeRun, whyNoAnswer, type Turn } from './turn.ts';

/** Lists a server's tools, or calls one. The server starts on first use, and lives as long as the case. */
export async function askServer(action: ServerAction, turn: Turn): Promise<Output> {
  const { session, servers, signal, seconds } = turn;
  const { name, mcpServers } = session.installed.plugin;
  const entry = mcpServers.findLast(({ key }) => key === action.server);
  if (!entry) {
    const hint = didYouMean(
      action.server,
      mcpServers.map(({ key }) => key),
    );
    return { text: '', fault: [`${name} has no server ${quote(action.server)}`, hint].filter(Boolean).join('; ') };
  }
  const server = keptIn(servers, entry.key, () => start(entry, turn));
  const deadline = startDeadline(seconds, signal);
  deadline.signal.addEventListener('abort', server.end);
  try {
    const connection = await server.connected;
    if (!('refusal' in connection)) return await answerOf(action, connection, turn);
    const problem = `the server was not started: ${connection.refusal}`;
    const isBroken = !connection.missing && !entry.get('url').exists;
    return isBroken ? { text: '', fault: problem } : { text: '', error: problem };
  } catch (error) {
    if (!deadline.passed()) throw error;
    return { text: '', fault: `the server gave no answer in ${seconds} s` };
  } finally {
    deadline.clear();
  }
}

function start(entry: Data, { session }: Turn) {
  const life = new AbortController();
  return {
    connected: connectServer(entry, session, { signal: life.signal, seconds: Infinity }),
    end: () => life.abort(),
  };
}

async function answerOf(action: ServerAction, connection: Connection, turn: Turn): Promise<Output> {
  const output = await ask(action, connection);
  const hasFailed = (output.fault ?? output.failure) !== undefined;
  // What a server did is known once it has ended.
  const goesOn = !turn.isLast && !output.fault && hasFailed === (turn.expected.exitSuccess === false);
  if (goesOn) return output;
  const { run } = await connection.close();
  const what = [`the server ${quote(action.server)}`, action.kind === 'call' && `its tool ${quote(action.tool)}`];
  const seen = describeRun(what.filter(Boolean).join(', '), run);
  const hasDied = output.fault !== undefined && run.ending !== 'stopped';
  const cause = whyNeverRan(run)?.line ?? run.cause ?? `it exited with code ${run.exitCode}`;
  return {
    ...output,
    ...seen,
    ...(hasDied && { fault: `the server ended: ${cause}` }),
    error: hasFailed ? whyNoAnswer(run, turn.session) : undefined,
  };
}

async function ask(action: ServerAction, connection: Connection): Promise<Output> {
  const offer = await connection.listTools();
  if ('error' in offer) return { text: '', fault: `the server gives no list of tools: ${offer.error}` };
  if (action.kind === 'list') {
    const lines = offer.tools.map(({ name, description }) => `${name}: ${description}`);
    return { text: lines.join('\n'), tools: outlineTools(offer.tools) };
  }
  const { text, isError } = await connection.callTool(action.tool, action.arguments);
  if (!isError) return { text };
  // Neither is the error that a case with `exitSuccess: false` is about.
  if (!offer.tools.some(({ name }) => name === action.tool)) return { text: '', fault: text };
  return connection.hasEnded() ? { text, fault: 'the server ended' } : { text, failure: 'the tool gave an error' };
}
