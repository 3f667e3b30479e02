import { readVariable, type Environment } from '../core/environment.ts';
import { UsageError } from '../core/errors.ts';

/** Where requests go. It comes from the environment alone, so that a config in a pull request cannot redirect a key. */
export interface Endpoint {
  readonly baseUrl: string;
  readonly key?: string;
  readonly keyVariable: string;
  /** What no report may show. */
  readonly secrets: readonly string[];
}

/** Reads `<prefix>_BASE_URL` and `<prefix>_API_KEY`. The errors quote neither, since both can hold a secret. */
export function readEndpoint(env: Environment, prefix: string, defaultUrl: string): Endpoint {
  const keyVariable = `${prefix}_API_KEY`;
  const key = readVariable(env, keyVariable);
  const baseUrl = readVariable(env, `${prefix}_BASE_URL`) ?? defaultUrl;
  const url = URL.canParse(baseUrl) ? new URL(baseUrl) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password)
    throw new UsageError(`${prefix}_BASE_URL must start with http:// or https:// and hold no user name or password`);
  if (key && /[^ -~]/.test(key)) throw new UsageError(`${keyVariable} holds a line break or a non-ASCII character`);
  return { baseUrl: baseUrl.replace(/\/+$/, ''), key, keyVariable, secrets: key ? [key] : [] };
}

/** Servers echo keys in their errors. A key of a few letters is a local server's placeholder, and would match words. */
export const redact = (text: string, key: string | undefined): string =>
  key && key.length >= 8 ? text.replaceAll(key, '[key]') : text;

/** The variables with which Claude Code signs in. */
export const CLAUDE_CODE_KEYS = ['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN', 'CLAUDE_CODE_OAUTH_TOKEN'];
