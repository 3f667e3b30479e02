import { UsageError } from '../../core/errors.ts';
import { parseObject } from '../../core/objects.ts';
import { formatCount, truncate } from '../../core/text.ts';
import { MOST_OUTPUT_BYTES } from '../../process/run-program.ts';
import { describeFailure, openDispatcher, proxyFor } from '../../providers/dispatcher.ts';
import { readKey, requireUrl } from '../../providers/endpoint.ts';
import { CaseError } from '../case.ts';
import { TARGET_KEY } from '../secrets.ts';
import { readReply } from './reply.ts';
import type { OpenTarget } from './target.ts';

const MOST_REDIRECTS = 5;

/** No message quotes the URL, which can hold a secret too. */
export const httpTarget: OpenTarget = ({ settings: { targetUrl }, env, hide }) => {
  if (targetUrl === undefined) throw new UsageError('the http target needs --target-url or EVAL_TARGET_URL');
  const url = requireUrl(targetUrl, 'the target URL');
  const key = readKey(env, TARGET_KEY);
  const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
  // A proxy that is no URL is refused now, and not as an error of every case.
  proxyFor(url, env);
  let dispatcher: ReturnType<typeof openDispatcher> | undefined;
  return {
    ownFields: 'all',
    async run({ id, input, limits: { maxOutputTokens }, signal }) {
      const body = JSON.stringify({ ...input.own, id, prompt: input.prompt, turns: input.turns ?? 1, maxOutputTokens });
      try {
        const response = await post(url, {
          headers,
          body,
          signal,
          dispatcher: await (dispatcher ??= openDispatcher(url, env)),
        });
        const text = await readBody(response);
        if (!response.ok) throw new CaseError(`HTTP ${response.status}: ${truncate(hide(text).trim(), 300)}`);
        return readReply(input, parseObject(text));
      } catch (error) {
        if (error instanceof CaseError) throw error;
        throw new CaseError(`the request to ${url.host} failed: ${describeFailure(error)}`);
      }
    },
  };
};

/** Follows only a redirect that keeps the POST and the origin, so neither the key nor the case goes elsewhere. */
async function post(first: URL, request: RequestInit): Promise<Response> {
  let url = first;
  for (let hops = 0; hops <= MOST_REDIRECTS; hops++) {
    const response = await fetch(url, { ...request, method: 'POST', redirect: 'manual' });
    const { status } = response;
    const location = status >= 300 && status < 400 ? response.headers.get('location') : null;
    if (location === null) return response;
    await response.body?.cancel();
    url = new URL(location, url);
    if (url.origin !== first.origin)
      throw new CaseError(`HTTP ${status}: a redirect to another host (${url.origin}) is not followed`);
    if (status !== 307 && status !== 308)
      throw new CaseError(`HTTP ${status}: this redirect would drop the case; give the URL that it leads to`);
  }
  throw new CaseError(`more than ${MOST_REDIRECTS} redirects`);
}

async function readBody({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MOST_OUTPUT_BYTES) throw new CaseError(`the reply is over ${formatCount(MOST_OUTPUT_BYTES)} bytes`);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}
