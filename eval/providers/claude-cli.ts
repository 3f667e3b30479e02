import type { Environment } from '../core/environment.ts';
import { messageOf } from '../core/errors.ts';
import { isRecord, lookUp } from '../core/objects.ts';
import { truncate } from '../core/text.ts';
import { PRINT_FLAGS, readSession, readSignIn, runSignedIn, type SignIn } from '../process/claude-code.ts';
import type { ProgramOptions, ProgramRun } from '../process/run-program.ts';
import { withFolder } from '../process/temporary-folder.ts';
import { readUsage } from './anthropic-message.ts';
import { claudeCodeSecrets, hideSecrets } from './endpoint.ts';
import { rejectionError } from './failures.ts';
import { isPlainModel } from './models.ts';
import { CUT_OFF, ProviderError, REFUSED, type ModelReply, type ModelRequest, type Provider } from './provider.ts';

/** Checked against Claude Code 2.1.358. `--bare` would also turn off the subscription's sign-in. */
const FLAGS = [
  PRINT_FLAGS,
  ['--tools', '', '--setting-sources', ''],
  ['--safe-mode', '--strict-mcp-config', '--disable-slash-commands'],
].flat();

// Checked against Claude Code 2.1.358, which has hundreds of variables. Any that is not listed here could move a score.
const READ_BY_CLAUDE_CODE = /^(CLAUDE_|ANTHROPIC_|MAX_THINKING_|FALLBACK_FOR_)/;
const KEPT = [
  // Credentials.
  /_(KEY|TOKEN|AUTH|OAUTH|CREDS|PROFILE|FEDERATION|SCOPE|ID|CONFIG_DIR|CUSTOM_HEADERS)(_|$)/,
  // Which service, and the way there.
  /_(USE|URL|AWS|BEDROCK|VERTEX|FOUNDRY|GOOGLE|GATEWAY|PROVIDER|PROXY|CERT|SOCKET|EXPERIMENTAL_BETAS)(_|$)/,
  // The machine, and the user's privacy.
  /_(GIT_BASH_PATH|TMPDIR|MANAGED_SETTINGS_PATH|NONESSENTIAL_TRAFFIC)$/,
];

const signsIn = (name: string): boolean => !READ_BY_CLAUDE_CODE.test(name) || KEPT.some((kept) => kept.test(name));

/** The user's sign-in and none of their preferences. Its `env` is whole, with the settings' variables on top. */
function judgeSignIn(env: Environment): SignIn {
  const user = readSignIn(env);
  const variables = Object.entries({ ...env, ...user.env }).filter(([name]) => signsIn(name));
  return { settings: user.settings, env: Object.fromEntries(variables) };
}

/** On Bedrock and Vertex, Claude Code finds the platform's id from the dated one, and passes an alias on to be refused. */
const DATED_IDS = { 'claude-haiku-4-5': 'claude-haiku-4-5-20251001' };
const PLATFORMS = ['CLAUDE_CODE_USE_BEDROCK', 'CLAUDE_CODE_USE_VERTEX'];

const idOf = (model: string, env: Environment): string =>
  (PLATFORMS.some((name) => /^(1|true|yes|on)$/i.test(env[name] ?? '')) && lookUp(DATED_IDS, model)) || model;

/** Runs the user's own Claude Code, under whatever sign-in it has. */
export function claudeCliProvider(env: Environment): Provider {
  const signIn = judgeSignIn(env);
  const secrets = claudeCodeSecrets(signIn.env);
  return {
    name: 'claude-cli',
    async whyUnavailable() {
      try {
        await run(
          ['--version'],
          { env: {}, input: '', signal: AbortSignal.timeout(30_000) },
          { ...signIn, settings: {} },
        );
        return undefined;
      } catch (error) {
        return messageOf(error);
      }
    },
    async complete(request, signal) {
      // A line break cannot pass through a Windows command shim.
      const system = request.system.replace(/\s*\n\s*/g, ' ');
      const args = [...FLAGS, `--model=${idOf(request.model, signIn.env)}`, '--system-prompt', system];
      const options = { env: variablesFor(request), input: request.prompt, signal };
      const { stdout, stderr } = await run(args, options, signIn);
      return readEvents(hideSecrets(stdout, secrets), hideSecrets(stderr, secrets), request.model);
    },
  };
}

const variablesFor = ({ model, maxTokens }: ModelRequest): Environment => ({
  // Even with no tools, "@path" in a sample would make Claude Code read that file into the prompt.
  CLAUDE_CODE_DISABLE_ATTACHMENTS: '1',
  CLAUDE_CODE_MAX_RETRIES: '0',
  CLAUDE_CODE_MAX_OUTPUT_TOKENS: String(maxTokens),
  ...(isPlainModel(model) && { MAX_THINKING_TOKENS: '0' }),
});

/** Runs in an empty folder, so that there is no project to find. */
const run = (args: readonly string[], options: Omit<ProgramOptions, 'cwd'>, signIn: SignIn): Promise<ProgramRun> =>
  withFolder('judge', (cwd) => runSignedIn(args, { ...options, cwd }, signIn));

function readEvents(stdout: string, stderr: string, model: string): ModelReply {
  const { events, result, text } = readSession(stdout);
  if (!result)
    throw new ProviderError('fatal', `Claude Code gave no result: ${truncate((stderr || stdout).trim(), 300)}`);
  const last = events.findLast(({ type }) => type === 'assistant') ?? {};
  const usage = readUsage(result.usage);
  if (result.stop_reason === 'refusal') return { text, usage, unusable: REFUSED };
  if (last.error === 'max_output_tokens' || result.stop_reason === 'max_tokens')
    return { text, usage, unusable: CUT_OFF };
  if (!result.is_error) {
    const answeredBy = isRecord(last.message) ? last.message.model : undefined;
    return { text, usage, model: typeof answeredBy === 'string' ? answeredBy : undefined, temperature: 1 };
  }
  if (typeof result.api_error_status === 'number')
    throw rejectionError({ status: result.api_error_status, detail: text }, model, {
      keyVariable: "Claude Code's sign-in",
      secrets: [],
    });
  const fatal = last.error === 'authentication_failed' || last.error === 'billing_error';
  throw new ProviderError(fatal ? 'fatal' : 'lost', `Claude Code: ${truncate(text, 300)}`);
}
