import { codeOf, messageOf } from '../core/errors.ts';
import { quote, truncate } from '../core/text.ts';
import { hideSecrets, type Endpoint } from './endpoint.ts';
import { ProviderError } from './provider.ts';

export interface Rejection {
  readonly status: number;
  /** The server's words. */
  readonly detail: string;
  readonly headers?: Headers;
}

const OUT_OF_CREDIT =
  /spend_limit_reached|insufficient_quota|credit balance|specified.{0,20} usage limits|billing_hard_limit/i;
const OUTPUT_LIMIT = /max_(completion_|new_)?tokens/;
const NO_SUCH_MODEL =
  /(invalid|unknown|no such) model|model.{0,80}(not.found|not exist|not a valid|is invalid|retired|end of its life)/i;
const IF_RETIRED = 'if the model is retired, move to another with: skillgate judge accept --model NEW';

/** Sorts an HTTP error by what the run should do next. */
export function rejectionError(
  { status, detail, headers }: Rejection,
  model: string,
  { secrets, keyVariable }: Pick<Endpoint, 'secrets' | 'keyVariable'>,
): ProviderError {
  const said = `HTTP ${status}: ${truncate(hideSecrets(detail, secrets).replace(/\s+/g, ' ').trim(), 300)}`;
  if (status < 400) return new ProviderError('fatal', `the server redirects; correct the base URL (HTTP ${status})`);
  if (status === 402 || OUT_OF_CREDIT.test(detail))
    return new ProviderError('fatal', `the account is out of credit or over its spend limit (${said})`);
  // OpenAI answers 429 to a request that is larger than the whole limit, which no wait can help.
  const advice = /request too large/i.test(detail) ? 'false' : headers?.get('x-should-retry');
  if (advice === 'true' || (advice !== 'false' && ([408, 409, 429].includes(status) || status >= 500)))
    return new ProviderError(status === 429 ? 'limited' : 'busy', said, retryAfterMs(headers));
  if (status === 401) return new ProviderError('fatal', `authentication failed; check ${keyVariable} (${said})`);
  if (status === 403) return new ProviderError('fatal', `the key may not use ${quote(model)} (${said})`);
  if (status === 404 || status === 410 || (status === 400 && NO_SUCH_MODEL.test(detail)))
    return new ProviderError('fatal', `unknown model ${quote(model)}, or a wrong base URL (${said}); ${IF_RETIRED}`);
  return new ProviderError('request', OUTPUT_LIMIT.test(detail) ? `${said}; lower judge.max_output_tokens` : said);
}

/** An error with no HTTP status. The cause that names the fault is the innermost. */
export function connectionError(error: unknown, { secrets, baseUrl }: Endpoint): ProviderError {
  let root = error;
  while (root instanceof Error && root.cause instanceof Error) root = root.cause;
  const code = codeOf(root) ?? '';
  const { origin } = new URL(baseUrl);
  return ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN'].includes(code)
    ? new ProviderError('busy', `cannot reach ${origin}: ${code}`)
    : new ProviderError(
        'lost',
        `no whole reply from ${origin}: ${truncate(hideSecrets(messageOf(root), secrets), 300)}`,
      );
}

function retryAfterMs(headers: Headers | undefined): number | undefined {
  const after = headers?.get('retry-after') || 'none';
  const waits = [
    parseFloat(headers?.get('retry-after-ms') ?? ''),
    Number(after) * 1000,
    Date.parse(after) - Date.now(),
  ];
  const wait = waits.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}
