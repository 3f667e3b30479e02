// Claude Code has many ways to sign in, and only it may renew a stored one. So we read none of them: we let the user's
// own Claude Code, with no plugin and no tool, address one request to us, and we keep what it sent.
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { readVariable } from '../../core/environment.ts';
import { parseObject } from '../../core/objects.ts';
import { truncate } from '../../core/text.ts';
import { PRINT_FLAGS, readSession, runSignedIn, type SignIn } from '../../process/claude-code.ts';
import { withFolder } from '../../process/temporary-folder.ts';
import { hideKeys } from '../secrets.ts';
import { OTHER_WAYS, type Platform } from './platforms.ts';
import { QUIET, refusal } from './model.ts';

/** A request as the user's Claude Code makes it. */
export interface SignedRequest {
  readonly headers: IncomingHttpHeaders;
  readonly path: string;
  readonly model?: string;
}

const FLAGS = [...PRINT_FLAGS, '--setting-sources', 'project,local', '--strict-mcp-config', '--tools='];

/** `signIn.env` is the user's whole environment. Gives the reason when no request came. */
export async function captureRequest(
  signIn: SignIn,
  platform: Platform,
  signal: AbortSignal,
): Promise<SignedRequest | string> {
  let captured: SignedRequest | undefined;
  const server = createServer(async (request, response) => {
    const [path = ''] = (request.url ?? '').split('?');
    const { model } = parseObject(await text(request).catch(() => ''));
    if (platform.paths.test(path)) captured = { headers: request.headers, path, model: model?.toString() };
    // It then ends by itself, and so is never cut off while it stores a renewed sign-in. A 401 would make it renew one.
    response.writeHead(400).end(await refusal(400, 'no model is here').text());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const direct = [readVariable(signIn.env, 'no_proxy') ?? readVariable(signIn.env, 'NO_PROXY') ?? [], '127.0.0.1'];
  const env = {
    ...signIn.env,
    ...QUIET,
    ...Object.fromEntries(['no_proxy', 'NO_PROXY'].map((name) => [name, direct.flat().join(',')])),
    ANTHROPIC_FOUNDRY_RESOURCE: undefined,
    [platform.urlVariable]: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
  };
  try {
    const { stdout, stderr } = await withFolder('sign-in', (cwd) =>
      runSignedIn(FLAGS, { cwd, env, input: 'Hello', signal }, { ...signIn, env }),
    );
    const said = truncate(hideKeys(env)(readSession(stdout).text || stderr).trim(), 200) || 'it made no request';
    return captured ?? `Claude Code has no sign-in to lend to the sandbox (${said}); ${OTHER_WAYS}`;
  } finally {
    server.close().closeAllConnections();
  }
}
