import type { Tool } from '@modelcontextprotocol/client';
import { messageOf } from '../core/errors.ts';
import type { ServerTrial, Skip } from '../lint/rules/probe/evidence.ts';
import { serverLaunch } from '../runtime/launch.ts';
import type { Observation } from '../runtime/observation.ts';
import type { Launch } from '../runtime/session.ts';
import type { Data } from '../source/data.ts';
import { diagnose, whyNotStarted, whyPartial, type Diagnosis } from './diagnose.ts';
import { ServerProcess } from './server-process.ts';
import { inBrief, type Testbed } from './testbed.ts';

/** How long Claude Code waits for a server to connect, from its docs. */
const HOST_SECONDS = 30;

/** Starts one server and lists its tools. No tool is called. */
export async function tryServer(data: Data, testbed: Testbed): Promise<ServerTrial> {
  const launch = whyNotStarted(data) ?? launchOf(data, testbed);
  if ('reason' in launch) return { data, skip: launch, runs: [], characters: 0, milliseconds: 0 };
  const { session, signal, seconds } = testbed;
  return testbed.inTurn(async () => {
    const server = new ServerProcess(launch, session, { signal, seconds });
    const answer = await listTools(server).catch((error: unknown) => ({ error: session.show(messageOf(error)) }));
    await server.close();
    const run = await server.done;
    const skip = whyPartial(run, testbed);
    const seen = { data, runs: [run], milliseconds: run.milliseconds, noise: server.noise && inBrief(server.noise) };
    if (!('error' in answer)) return { ...seen, ...answer, skip };
    const trouble = skip ? { skip } : troubleIn({ ...run, stdout: server.noise ?? '' }, answer.error, testbed);
    // What a server prints as it gives up is no noise.
    return { ...seen, ...(hasEnded(run) && { noise: undefined }), characters: 0, ...trouble };
  });
}

const hasEnded = ({ ending }: Observation): boolean => ending !== 'stopped' && ending !== 'timeout';

async function listTools(server: ServerProcess) {
  const { Client } = await import('@modelcontextprotocol/client');
  const client = new Client({ name: 'skillgate', version: '1' });
  // The server's own end is the only limit.
  const options = { timeout: 2 ** 31 - 1 };
  await client.connect(server, options);
  const tools: Tool[] = [];
  for (let params = client.getServerCapabilities()?.tools && {}; params;) {
    const { tools: page, nextCursor: cursor } = await client.request({ method: 'tools/list', params }, options);
    tools.push(...page);
    params = cursor ? { cursor } : undefined;
  }
  const definitions = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  const texts = [client.getInstructions() ?? '', ...definitions.map((each) => JSON.stringify(each))];
  return { tools: tools.map(({ name }) => name), characters: texts.join('').length };
}

function troubleIn(run: Observation, error: string, testbed: Testbed): Diagnosis {
  const fail = (kind: 'error' | 'hang', what: string, isCertain: boolean) => ({ failure: { kind, what, isCertain } });
  if (run.ending === 'cut-off') return fail('error', `was stopped, as ${run.cause}`, true);
  if (hasEnded(run)) {
    const { skip, failure } = diagnose(run, testbed);
    // A server gets no input of ours. But a file that it cannot find may be the user's.
    const isCertain = failure?.kind === 'crash' && !/ENOENT|FileNotFound|EACCES|EROFS|EADDRINUSE/.test(failure.what);
    return { skip, failure: failure && { ...failure, isCertain: failure.isCertain || isCertain } };
  }
  if (run.ending === 'timeout')
    return fail('hang', `has not listed its tools after ${testbed.seconds} s`, testbed.seconds >= HOST_SECONDS);
  return fail('error', `gives no list of tools: ${inBrief(error)}`, false);
}

function launchOf(data: Data, { session }: Testbed): Launch | Skip {
  if (data.get('url').exists) return { kind: 'remote', reason: 'a remote server is never contacted' };
  if (!data.get('command').string) return { kind: 'other', reason: 'it has no command' };
  const launch = serverLaunch(data, session);
  return 'refusal' in launch ? { kind: 'secret', reason: launch.refusal } : launch;
}
