// The services through which Claude Code 2.1.358 reaches a model.
import { readVariable, type Environment } from '../../core/environment.ts';
import { CaseError } from '../case.ts';

export interface Platform {
  /** The variable that moves its requests to another server. */
  readonly urlVariable: string;
  /** What makes Claude Code use it with no credential of the user's. */
  readonly signedOut: Environment;
  /** The paths of its model requests. */
  readonly paths: RegExp;
  usualUrl(env: Environment, path: string): string;
}

export const MADE_UP_KEY = 'made-up-key';

const MESSAGES = /^\/v1\/messages(\/count_tokens)?$/;

export const ANTHROPIC: Platform = {
  urlVariable: 'ANTHROPIC_BASE_URL',
  signedOut: { ANTHROPIC_API_KEY: MADE_UP_KEY },
  paths: MESSAGES,
  usualUrl: () => 'https://api.anthropic.com',
};

/** By the variable that chooses each. */
const CLOUDS: Readonly<Record<string, Platform>> = {
  CLAUDE_CODE_USE_BEDROCK: {
    urlVariable: 'ANTHROPIC_BEDROCK_BASE_URL',
    signedOut: { CLAUDE_CODE_USE_BEDROCK: '1', AWS_BEARER_TOKEN_BEDROCK: MADE_UP_KEY },
    paths: /^\/model\/[^/]+\/(invoke|invoke-with-response-stream|count-tokens)$/,
    usualUrl: (env) => `https://bedrock-runtime.${readVariable(env, 'AWS_REGION') ?? 'us-east-1'}.amazonaws.com`,
  },
  CLAUDE_CODE_USE_VERTEX: {
    urlVariable: 'ANTHROPIC_VERTEX_BASE_URL',
    signedOut: { CLAUDE_CODE_USE_VERTEX: '1', CLAUDE_CODE_SKIP_VERTEX_AUTH: '1', ANTHROPIC_VERTEX_PROJECT_ID: 'none' },
    paths: /^\/projects\/[^/]+\/locations\/[a-z\d-]+\/publishers\/anthropic\/models\/[^/]+:(streamR|r)awPredict$/,
    usualUrl(_, path) {
      const region = path.split('/')[4] ?? '';
      if (region === 'us' || region === 'eu') return `https://aiplatform.${region}.rep.googleapis.com/v1`;
      return `https://${region === 'global' ? '' : `${region}-`}aiplatform.googleapis.com/v1`;
    },
  },
  CLAUDE_CODE_USE_FOUNDRY: {
    urlVariable: 'ANTHROPIC_FOUNDRY_BASE_URL',
    signedOut: { CLAUDE_CODE_USE_FOUNDRY: '1', ANTHROPIC_FOUNDRY_API_KEY: MADE_UP_KEY },
    paths: MESSAGES,
    usualUrl: (env) => `https://${readVariable(env, 'ANTHROPIC_FOUNDRY_RESOURCE')}.services.ai.azure.com/anthropic`,
  },
};

const NOT_RELAYED = ['MANTLE', 'ANTHROPIC_AWS', 'ANTHROPIC_GOOGLE_CLOUD', 'GATEWAY'].map(
  (name) => `CLAUDE_CODE_USE_${name}`,
);

export const OTHER_WAYS =
  'sign in with ANTHROPIC_API_KEY or "claude setup-token", or run Claude Code yourself, unconfined, with --target command';

export function platformOf(env: Environment): Platform {
  const isOn = (name: string) => /^(1|true|yes|on)$/i.test(readVariable(env, name) ?? '');
  const other = NOT_RELAYED.find(isOn) ?? ['ANTHROPIC_UNIX_SOCKET'].find((name) => readVariable(env, name));
  if (other) throw new CaseError(`the sign-in of ${other} cannot be used from the sandbox; ${OTHER_WAYS}`);
  return Object.entries(CLOUDS).find(([name]) => isOn(name))?.[1] ?? ANTHROPIC;
}
