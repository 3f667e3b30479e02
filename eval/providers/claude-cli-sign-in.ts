import type { Environment } from '../core/environment.ts';
import { readSignIn, type SignIn } from '../process/claude-code.ts';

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
export function judgeSignIn(env: Environment): SignIn {
  const user = readSignIn(env);
  const variables = Object.entries({ ...env, ...user.env }).filter(([name]) => signsIn(name));
  return { settings: user.settings, env: Object.fromEntries(variables) };
}
