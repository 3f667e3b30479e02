import type { SecureContextOptions } from 'node:tls';
import { readVariable, type Environment } from '../core/environment.ts';
import { codeOf, messageOf, UsageError } from '../core/errors.ts';

type Dispatcher = NonNullable<RequestInit['dispatcher']>;

const isLoopback = ({ hostname }: URL): boolean => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);

/** The first of these variables that is set, in lower or upper case. */
const firstSet = (env: Environment, names: readonly string[]): string | undefined =>
  names.flatMap((name) => [name.toLowerCase(), name]).find((name) => readVariable(env, name));

/** The proxy for a server, unless NO_PROXY then exempts it. The error does not quote it, since it can hold a password. */
export function proxyFor(server: URL, env: Environment): URL | undefined {
  const variable = firstSet(env, server.protocol === 'https:' ? ['HTTPS_PROXY', 'HTTP_PROXY'] : ['HTTP_PROXY']);
  if (variable === undefined) return undefined;
  const text = readVariable(env, variable) ?? '';
  const address = text.includes('://') ? text : `http://${text}`;
  const proxy = URL.canParse(address) ? new URL(address) : undefined;
  // A proxy on another machine cannot reach a server on this one.
  if (isLoopback(server) && !(proxy && isLoopback(proxy))) return undefined;
  if (!proxy || !/^(https?|socks5):$/.test(proxy.protocol))
    throw new UsageError(`${variable} must be a URL that starts with http://, https:// or socks5://`);
  return proxy;
}

/**
 * What `fetch` needs to reach a server through the user's proxy, and to wait for as long as the caller's signal allows.
 * By itself it ignores proxies, and gives up after 300 seconds of silence.
 */
export async function openDispatcher(
  server: URL,
  env: Environment,
  tls: SecureContextOptions = {},
): Promise<Dispatcher> {
  const proxy = proxyFor(server, env)?.href ?? '';
  const { EnvHttpProxyAgent } = await import('undici');
  // An option that is left out would be read from the real process.
  const noProxy = readVariable(env, firstSet(env, ['NO_PROXY']) ?? 'NO_PROXY') ?? '';
  const agent = new EnvHttpProxyAgent({
    httpProxy: proxy,
    httpsProxy: proxy,
    noProxy,
    proxyTunnel: false,
    connect: tls,
    requestTls: tls,
  });
  const patient = agent.compose(
    (dispatch) => (request, handler) => dispatch({ ...request, headersTimeout: 0, bodyTimeout: 0 }, handler),
  );
  // Node's types describe the version of undici that is built into it.
  return patient as unknown as Dispatcher;
}

/** `fetch` says only "fetch failed". The system's codes are well known, but those of its own library are not. */
export function describeFailure(error: unknown): string {
  const cause = error instanceof Error && error.cause ? error.cause : error;
  const code = codeOf(cause);
  return code === undefined || code.startsWith('UND_') ? messageOf(cause) : code;
}
