import { readVariable, type Environment } from '../core/environment.ts';

/** ANTHROPIC_CUSTOM_HEADERS holds a `Name: value` on each line. */
export const customHeaders = (env: Environment): [string, string][] =>
  (readVariable(env, 'ANTHROPIC_CUSTOM_HEADERS') ?? '').split('\n').flatMap((line) => {
    const colon = line.indexOf(':');
    return colon > 0 ? [[line.slice(0, colon).trim(), line.slice(colon + 1).trim()]] : [];
  });

/** A gateway's key often comes in such a header, with or without a word like `Bearer` before it. */
export const headerSecrets = (env: Environment): string[] =>
  customHeaders(env)
    .filter(([name]) => /key|auth|token|secret|cookie/i.test(name))
    .map(([, value]) => value.replace(/^\w+ +/, ''));
