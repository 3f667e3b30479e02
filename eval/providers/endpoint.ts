import { readVariable, type Environment } from '../core/environment.ts';
import { UsageError } from '../core/errors.ts';

/** Where requests go. It comes from the environment alone, so that a config in a pull request cannot redirect a key. */
export interface Endpoint {
  readonly baseUrl: string;
  /** The base URL's query, such as Azure's `api-version`, which goes with every request. */
  readonly query: URLSearchParams;
  readonly key?: string;
  readonly keyVariable: string;
  /** What no report may show. */
  readonly secrets: readonly string[];
}

/** The error names `subject` and does not quote the URL, which can hold a secret. */
export function requireUrl(text: string, subject: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password)
    throw new UsageError(`${subject} must start with http:// or https:// and hold no user name or password`);
  return url;
}

/** A key that can go in a header. The error does not quote it. */
export function readKey(env: Environment, variable: string): string | undefined {
  const key = readVariable(env, variable);
  if (key && /[^ -~]/.test(key)) throw new UsageError(`${variable} holds a line break or a non-ASCII character`);
  return key;
}

const SECRET_NAME = /key|auth|token|secret|cookie|^sig|^code$/i;

/** Reads `<prefix>_BASE_URL` and `<prefix>_API_KEY`. */
export function readEndpoint(env: Environment, prefix: string, defaultUrl: string): Endpoint {
  const url = requireUrl(readVariable(env, `${prefix}_BASE_URL`) ?? defaultUrl, `${prefix}_BASE_URL`);
  const keyVariable = `${prefix}_API_KEY`;
  const key = readKey(env, keyVariable);
  const inQuery = [...url.searchParams].flatMap(([name, value]) => (SECRET_NAME.test(name) ? value : []));
  return {
    baseUrl: url.origin + url.pathname.replace(/\/+$/, ''),
    query: url.searchParams,
    key,
    keyVariable,
    secrets: key ? [key, ...inQuery] : inQuery,
  };
}

/** Servers echo keys in their errors. A key of a few letters is a local server's placeholder, and would match words. */
export const hideSecrets = (text: string, secrets: readonly string[]): string =>
  secrets.reduce((rest, key) => (key.length >= 8 ? rest.replaceAll(key, '[key]') : rest), text);

/** ANTHROPIC_CUSTOM_HEADERS holds a `Name: value` on each line. */
export const customHeaders = (env: Environment): [string, string][] =>
  (readVariable(env, 'ANTHROPIC_CUSTOM_HEADERS') ?? '').split('\n').flatMap((line) => {
    const colon = line.indexOf(':');
    return colon > 0 ? [[line.slice(0, colon).trim(), line.slice(colon + 1).trim()]] : [];
  });

/** A gateway's key often comes in such a header, with or without a word like `Bearer` before it. */
export const headerSecrets = (env: Environment): string[] =>
  customHeaders(env)
    .filter(([name]) => SECRET_NAME.test(name))
    .map(([, value]) => value.replace(/^\w+ +/, ''));

/** What Claude Code signs in with. */
export const claudeCodeSecrets = (env: Environment): string[] => [
  ...['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN', 'CLAUDE_CODE_OAUTH_TOKEN'].flatMap(
    (name) => readVariable(env, name) ?? [],
  ),
  ...headerSecrets(env),
];
