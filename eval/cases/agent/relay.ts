// The user's own model, for a Claude Code that has no key. The sign-in is added here, outside the sandbox.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import type { IncomingHttpHeaders } from 'node:http';
import { rootCertificates } from 'node:tls';
import { readVariable, type Environment } from '../../core/environment.ts';
import { readSignIn, type SignIn } from '../../process/claude-code.ts';
import { describeFailure, openDispatcher } from '../../providers/dispatcher.ts';
import { hideSecrets, requireUrl } from '../../providers/endpoint.ts';
import { hideKeys, TARGET_KEY } from '../secrets.ts';
import { openSigner, signedRegionOf, type Sign } from './aws-signature.ts';
import { refusal, type Model, type ModelRequest } from './model.ts';
import { MADE_UP_KEY, platformOf, type Platform } from './platforms.ts';
import { captureRequest, type SignedRequest } from './sign-in.ts';

/** The user's variables that shape a request. None holds a secret. */
const SHAPING =
  /^(ANTHROPIC_(\w+_)?MODEL|ANTHROPIC_(BETAS|BEDROCK_REGION_PREFIX)|CLAUDE_CODE_(SUBAGENT_MODEL|EFFORT_LEVEL|MAX_RETRIES|MAX_OUTPUT_TOKENS|DISABLE_EXPERIMENTAL_BETAS)|MAX_THINKING_TOKENS|API_TIMEOUT_MS|ENABLE_TOOL_SEARCH|DISABLE_PROMPT_CACHING\w*|AWS_REGION|CLOUD_ML_REGION|VERTEX_REGION_\w+)$/;

/** The headers that belong to one request, and not to the user. */
const OF_REQUEST = /^(content-type|accept|anthropic-(beta|version)|x-claude-code-.+|x-stainless-.+)$/;
const OF_TRANSPORT = /^(host|connection|accept-encoding|content-.+|transfer-encoding|x-amz-.+)$/;
const OF_REPLY = /^(content-type|retry-after(-ms)?|x-should-retry|request-id|x-amzn-errortype|anthropic-ratelimit-.+)$/;

/** As long as Claude Code keeps the key of an `apiKeyHelper`. */
const KEPT_MS = 5 * 60 * 1000;

interface Lent extends SignedRequest {
  readonly env: Environment;
  readonly sign?: Sign;
}

export class Relay {
  readonly #signIn: SignIn;
  readonly #closed = new AbortController();
  #lent?: Promise<Lent | string>;
  #lentAt = 0;
  #dispatcher?: ReturnType<typeof openDispatcher>;

  constructor(user: Environment) {
    const { settings, env } = readSignIn(user);
    this.#signIn = { settings, env: { ...user, ...env, [TARGET_KEY]: undefined } };
  }

  /** For one session. Others share the sign-in, so its `signal` ends only its own wait. */
  async open(signal: AbortSignal): Promise<Model> {
    const { env } = this.#signIn;
    const platform = platformOf(env);
    const named = readVariable(env, platform.urlVariable);
    if (named) requireUrl(named, platform.urlVariable);
    signal.throwIfAborted();
    const lent = await Promise.race([this.#borrow(platform), once(signal, 'abort').then(() => '')]);
    return {
      platform,
      env: typeof lent === 'string' ? platform.signedOut : insideOf(lent, platform),
      hide: hideKeys(env),
      answer: async (request) => {
        const used = this.#borrow(platform);
        const response = await this.#forward(request, platform, await used);
        if (response.status !== 401 && response.status !== 403) return response;
        // A token may have run out, and Claude Code then gets a new one.
        if (this.#lent === used) this.#lent = undefined;
        return this.#forward(request, platform, await this.#borrow(platform));
      },
    };
  }

  async close(): Promise<void> {
    this.#closed.abort();
    await Promise.allSettled([this.#lent]);
  }

  #borrow(platform: Platform): Promise<Lent | string> {
    const { signal } = this.#closed;
    if (this.#lent && Date.now() - this.#lentAt < KEPT_MS) return this.#lent;
    this.#lentAt = Date.now();
    this.#lent = captureRequest(this.#signIn, platform, signal).then(async (request) => {
      if (typeof request === 'string') return request;
      const region = signedRegionOf(request.headers.authorization);
      const sign = region === undefined ? undefined : await openSigner(this.#signIn, region, signal);
      return { ...request, sign, env: { ...this.#signIn.env, ...(region && { AWS_REGION: region }) } };
    });
    this.#lent.catch(() => (this.#lent = undefined));
    return this.#lent;
  }

  async #forward(request: ModelRequest, platform: Platform, lent: Lent | string): Promise<Response> {
    if (typeof lent === 'string') throw new Error(lent);
    const { env } = lent;
    const { path, query, bytes: body, signal } = request;
    const base = readVariable(env, platform.urlVariable) ?? platform.usualUrl(env, path);
    const url = new URL(`${base.replace(/\/+$/, '')}${path}${query}`);
    const own = pick(lent.headers, (name) => !OF_REQUEST.test(name) && !OF_TRANSPORT.test(name));
    const headers = new Headers([...pick(request.headers, (name) => OF_REQUEST.test(name)), ...own]);
    await lent.sign?.(url.href, headers, body);
    const dispatcher = await (this.#dispatcher ??= openDispatcher(url, env, certificatesOf(env)));
    let response: Response;
    try {
      // A redirect would take the key to another host.
      response = await fetch(url, { method: 'POST', headers, body, signal, dispatcher, redirect: 'error' });
    } catch (error) {
      return refusal(502, `the request to ${url.host} failed: ${describeFailure(error)}`);
    }
    // Servers echo keys in their errors, with or without a word like `Bearer`.
    const secrets = [...headers].flatMap(([name, value]) => (OF_REQUEST.test(name) ? [] : value.replace(/^\w+ +/, '')));
    return new Response(response.ok ? response.body : hideSecrets(await response.text(), secrets), {
      status: response.status,
      headers: [...response.headers].filter(([name]) => OF_REPLY.test(name)),
    });
  }
}

const pick = (headers: IncomingHttpHeaders, isWanted: (name: string) => boolean): [string, string][] =>
  Object.entries(headers).flatMap(([name, value]) => (isWanted(name) ? [[name, String(value)]] : []));

/** What makes the Claude Code inside ask as the user's does. */
function insideOf({ env, headers, path, model }: Lent, platform: Platform): Environment {
  // A subscription has its own form of request, and its plan decides the usual model.
  const isSubscription = /\boauth-/.test(String(headers['anthropic-beta']));
  return {
    ...(isSubscription ? { CLAUDE_CODE_OAUTH_TOKEN: MADE_UP_KEY, ANTHROPIC_MODEL: model } : platform.signedOut),
    ...Object.fromEntries(Object.entries(env).filter(([name]) => SHAPING.test(name))),
    ANTHROPIC_VERTEX_PROJECT_ID: /^\/projects\/([^/]+)/.exec(path)?.[1],
  };
}

/** The settings' `env` may name these, and Node has not seen that. */
function certificatesOf(env: Environment) {
  const [cert, key, extra] = ['CLAUDE_CODE_CLIENT_CERT', 'CLAUDE_CODE_CLIENT_KEY', 'NODE_EXTRA_CA_CERTS']
    .map((name) => readVariable(env, name))
    .map((path) => path && readFileSync(path, 'utf8'));
  const passphrase = readVariable(env, 'CLAUDE_CODE_CLIENT_KEY_PASSPHRASE');
  return { cert, key, passphrase, ca: extra ? [...rootCertificates, extra] : undefined };
}
