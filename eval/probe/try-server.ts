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
import { showOutput, type Setting } from './setting.ts';

/** How long Claude Code waits for a server to connect, from its docs. */
const HOST_SECONDS = 30;

/** Starts one server and lists its tools. No tool is called. */
export async function tryServer(data: Data, setting: Setting): Promise<ServerTrial> {
  const launch = whyNotStarted(data) ?? launchOf(data, setting);
  if ('reason' in launch) return { data, skip: launch, characters: 0, milliseconds: 0 };
  return withDeadEnd(({ env, asked }) =>
    setting.inTurn(async () => {
      setting.signal.throwIfAborted();
      const started = performance.now();
      const deadline = startDeadline(setting.seconds, setting.signal);
      const server = new ServerProcess({ ...launch, env: { ...launch.env, ...env } });
      const seen = () => ({
        data,
        milliseconds: performance.now() - started,
        noise: server.noise && showOutput(server.noise, setting),
      });
      try {
        const offer = await listTools(server, deadline.signal);
        return { ...seen(), ...offer, skip: whyPartial(server.stderr, asked, setting) };
      } catch (error) {
        setting.signal.throwIfAborted();
        const skip = whyPartial(server.stderr, asked, setting);
        const trouble = skip ? { skip } : troubleIn(server, deadline.passed() ? undefined : error, setting);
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
function troubleIn({ end, stderr, noise = '' }: ServerProcess, error: unknown, setting: Setting): Diagnosis {
  const fail = (kind: 'error' | 'hang', what: string, isCertain: boolean) => ({ failure: { kind, what, isCertain } });
  if (end?.cutOff) return fail('error', `was stopped, as ${end.cutOff}`, true);
  if (end) {
    const { exitCode, notStarted: cause } = end;
    const ending = cause ? 'not-started' : 'exit';
    const { skip, failure } = diagnose({ ending, cause, exitCode, stdout: noise, stderr, milliseconds: 0 }, setting);
    // A server gets no input of ours. But a file that it cannot find may be the user's.
    const isCertain = failure?.kind === 'crash' && !/ENOENT|FileNotFound|EACCES|EROFS|EADDRINUSE/.test(failure.what);
    return { skip, failure: failure && { ...failure, isCertain: failure.isCertain || isCertain } };
  }
  if (error === undefined)
    return fail('hang', `has not listed its tools after ${setting.seconds} s`, setting.seconds >= HOST_SECONDS);
  return fail('error', `gives no list of tools: ${showOutput(messageOf(error), setting)}`, false);
}

/** The command as the host would start it, in the user's project. It ignores a `cwd`. */
function launchOf(data: Data, { plugin, session }: Setting): Launch | Skip {
  const command = data.get('command').string;
  if (data.get('url').exists) return { kind: 'remote', reason: 'a remote server is never contacted' };
  if (!command) return { kind: 'other', reason: 'it has no command' };
  const own = plugin.kind === 'plugin' ? { [PLUGIN_ROOT]: session.stage.root, [PLUGIN_DATA]: session.data } : {};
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
