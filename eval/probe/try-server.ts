import type { Tool } from '@modelcontextprotocol/client';
import { messageOf } from '../core/errors.ts';
import { startDeadline } from '../core/halt.ts';
import { PLUGIN_DATA, PLUGIN_ROOT, PROJECT_DIR } from '../core/host/variables.ts';
import { lookUp } from '../core/objects.ts';
import type { ServerTrial, Skip } from '../lint/rules/probe/evidence.ts';
import type { Data } from '../source/data.ts';
import { withDeadEnd } from './dead-end.ts';
import { diagnose, whyNotStarted, whyPartial, type Diagnosis } from './diagnose.ts';
import { ServerProcess, type Launch } from './server-process.ts';
import { showOutput, type Testbed } from './testbed.ts';

/** How long Claude Code waits for a server to connect, from its docs. */
const HOST_SECONDS = 30;

/** Starts one server and lists its tools. No tool is called. */
export async function tryServer(data: Data, testbed: Testbed): Promise<ServerTrial> {
  const launch = whyNotStarted(data) ?? launchOf(data, testbed);
  if ('reason' in launch) return { data, skip: launch, characters: 0, milliseconds: 0 };
  return withDeadEnd(({ env, asked }) =>
    testbed.inTurn(async () => {
      testbed.signal.throwIfAborted();
      const started = performance.now();
      const deadline = startDeadline(testbed.seconds, testbed.signal);
      const server = new ServerProcess({ ...launch, env: { ...launch.env, ...env } });
      const seen = () => ({
        data,
        milliseconds: performance.now() - started,
        noise: server.noise && showOutput(server.noise, testbed),
      });
      try {
        const offer = await listTools(server, deadline.signal);
        return { ...seen(), ...offer, skip: whyPartial(server.stderr, asked, testbed) };
      } catch (error) {
        testbed.signal.throwIfAborted();
        const skip = whyPartial(server.stderr, asked, testbed);
        const trouble = skip ? { skip } : troubleIn(server, deadline.passed() ? undefined : error, testbed);
        // What a server prints as it gives up is no noise.
        return { ...seen(), ...(server.end && { noise: undefined }), characters: 0, ...trouble };
      } finally {
        deadline.clear();
        await server.close();
      }
    }),
  );
}

async function listTools(server: ServerProcess, signal: AbortSignal) {
  const { Client } = await import('@modelcontextprotocol/client');
  const client = new Client({ name: 'skillgate', version: '1' });
  // The signal is the only limit.
  const options = { signal, timeout: 2 ** 31 - 1 };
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

/** With no `error`, the time ran out. */
function troubleIn({ end, stderr, noise = '' }: ServerProcess, error: unknown, testbed: Testbed): Diagnosis {
  const fail = (kind: 'error' | 'hang', what: string, isCertain: boolean) => ({ failure: { kind, what, isCertain } });
  if (end?.cutOff) return fail('error', `was stopped, as ${end.cutOff}`, true);
  if (end) {
    const { exitCode, notStarted } = end;
    const { skip, failure } = diagnose({ notStarted, exitCode, stdout: noise, stderr }, testbed);
    // A server gets no input of ours. But a file that it cannot find may be the user's.
    const isCertain = failure?.kind === 'crash' && !/ENOENT|FileNotFound|EACCES|EROFS|EADDRINUSE/.test(failure.what);
    return { skip, failure: failure && { ...failure, isCertain: failure.isCertain || isCertain } };
  }
  if (error === undefined)
    return fail('hang', `has not listed its tools after ${testbed.seconds} s`, testbed.seconds >= HOST_SECONDS);
  return fail('error', `gives no list of tools: ${showOutput(messageOf(error), testbed)}`, false);
}

/** The command as the host would start it, in the user's project. It ignores a `cwd`. */
function launchOf(data: Data, { plugin, session }: Testbed): Launch | Skip {
  const command = data.get('command').string;
  if (data.get('url').exists) return { kind: 'remote', reason: 'a remote server is never contacted' };
  if (!command) return { kind: 'other', reason: 'it has no command' };
  const own = plugin.kind === 'plugin' ? { [PLUGIN_ROOT]: session.installed.root, [PLUGIN_DATA]: session.data } : {};
  const given: Record<string, string | undefined> = { ...own, [PROJECT_DIR]: session.project };
  const optionOf = (key: string) =>
    lookUp(session.userConfig, key) ?? plugin.manifest?.get('userConfig').get(key).get('default').value;
  let unset: string | undefined;
  const fill = ({ value }: Data) =>
    String(value).replace(/\$\{([^{}:]+)(?::-([^{}]*))?\}/g, (written, name: string, fallback?: string) => {
      const option = /^user_config\.(.+)/.exec(name)?.[1];
      const fromHost = fallback === undefined ? lookUp(given, name) : undefined;
      const found = option ? optionOf(option) : (fromHost ?? lookUp(session.env, name) ?? fallback);
      if (found === undefined) unset ??= name;
      return found === undefined ? written : String(found);
    });
  const variables = data.get('env').members();
  const launch = {
    program: fill(data.get('command')),
    args: data.get('args').items().map(fill),
    cwd: session.project,
    env: { ...session.env, ...given, ...Object.fromEntries(variables.map((each) => [each.key, fill(each)])) },
  };
  return unset === undefined ? launch : { kind: 'secret', reason: `it needs a value for ${unset}` };
}
