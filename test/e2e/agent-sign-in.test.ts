// Each way to sign in, with made-up credentials and servers on loopback. The one proxy refuses every other host.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { writeReply } from '../../eval/runtime/reply.ts';
import { DATASET, echo, jsonl, PLUGIN } from '../cases/support.ts';
import { runCases, say } from '../support/agent.ts';
import { folder } from '../support/folder.ts';

const SECRET = 'made-up-secret';
const REPLY = {
  id: 'm',
  model: 'claude-haiku-4-5',
  content: say('ok'),
  usage: { input_tokens: 100, output_tokens: 20 },
};

/** An event of Bedrock's stream. */
function frameOf(event) {
  const number = (value) => Buffer.from(value.toString(16).padStart(8, '0'), 'hex');
  const header = (name, value) =>
    Buffer.from([name.length, ...Buffer.from(name), 7, 0, value.length, ...Buffer.from(value)]);
  const headers = Buffer.concat([header(':event-type', 'chunk'), header(':message-type', 'event')]);
  const payload = Buffer.from(JSON.stringify({ bytes: btoa(event) }));
  const checked = (...parts) => Buffer.concat([...parts, number(crc32(Buffer.concat(parts)))]);
  return checked(checked(number(16 + headers.length + payload.length), number(headers.length)), headers, payload);
}

/** Speaks for every platform. `refuse` gives the status with which to turn a request down. */
async function startApi({ refuse = () => undefined, tls } = {}) {
  const requests = [];
  const server = (tls ? createSecureServer : createServer)(tls ?? {}, async (request, response) => {
    const body = await text(request);
    requests.push({ path: request.url, ...request.headers, body });
    const status = refuse(request.headers);
    if (status)
      return response
        .writeHead(status)
        .end(JSON.stringify({ error: { message: `no ${request.headers['x-api-key']}` } }));
    const isBedrock = request.url.endsWith('response-stream');
    const reply = writeReply(REPLY, isBedrock || JSON.parse(body).stream);
    const answer = await reply.text();
    response.setHeader(
      'content-type',
      isBedrock ? 'application/vnd.amazon.eventstream' : reply.headers.get('content-type'),
    );
    return response.end(isBedrock ? Buffer.concat(answer.match(/(?<=^data: ).*/gm).map(frameOf)) : answer);
  }).on('connect', (_, socket) => socket.on('error', () => {}).end('HTTP/1.1 403 Forbidden\r\n\r\n'));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http${tls ? 's' : ''}://127.0.0.1:${server.address().port}`, requests };
}

/** A hook tells the model its whole environment, so a credential inside would be in the request's body. */
async function run(env, args = []) {
  const root = folder({
    ...PLUGIN,
    'hooks/hooks.json': { hooks: { SessionStart: [{ hooks: [{ type: 'command', command: 'env' }] }] } },
    [DATASET]: jsonl(echo('a', 'hi', { equals: 'ok' })),
  });
  const closed = {
    HTTPS_PROXY: (await startApi()).url,
    NO_PROXY: '127.0.0.1',
    AWS_EC2_METADATA_DISABLED: 'true',
    METADATA_SERVER_DETECTION: 'none',
    CLAUDE_CODE_MAX_RETRIES: '0',
  };
  return { ...(await runCases(root, ['--target', 'agent', ...args], { ...closed, ...env })), root };
}

const withSettings = (settings) => ({ HOME: folder({ '.claude/settings.json': settings }) });
const bedrock = (url) => ({ CLAUDE_CODE_USE_BEDROCK: '1', ANTHROPIC_BEDROCK_BASE_URL: url, AWS_REGION: 'eu-west-1' });
const KEYS = JSON.stringify({ AccessKeyId: 'MADEUP', SecretAccessKey: SECRET, SessionToken: SECRET });
const signed = {
  path: expect.stringMatching(/^\/model\/eu\.anthropic\..*\/invoke-with-response-stream$/),
  authorization: expect.stringMatching(/^AWS4-HMAC-SHA256 Credential=MADEUP\/\d+\/eu-west-1\/bedrock\//),
};
const bearer = { authorization: `Bearer ${SECRET}` };
const subscription = { ...bearer, 'anthropic-beta': expect.stringContaining('oauth-') };

test.each([
  [
    'an API key, a base URL with a path, and a choice of model',
    (url) => ({ ANTHROPIC_BASE_URL: `${url}/team/`, ANTHROPIC_API_KEY: SECRET, ANTHROPIC_MODEL: 'claude-haiku-4-5' }),
    {
      path: '/team/v1/messages?beta=true',
      'x-api-key': SECRET,
      body: expect.stringContaining('"model":"claude-haiku-4-5"'),
    },
  ],
  [
    'an auth token and custom headers',
    (url) => ({ ANTHROPIC_BASE_URL: url, ANTHROPIC_AUTH_TOKEN: SECRET, ANTHROPIC_CUSTOM_HEADERS: `X-Pass: ${SECRET}` }),
    { ...bearer, 'x-pass': SECRET },
  ],
  [
    "the settings' apiKeyHelper and env, and no other setting",
    (url) => withSettings({ apiKeyHelper: `echo ${SECRET}`, language: 'Klingon', env: { ANTHROPIC_BASE_URL: url } }),
    { 'x-api-key': SECRET, body: expect.stringMatching(/^(?!.*Klingon)/) },
  ],
  ["a subscription's token", (url) => ({ ANTHROPIC_BASE_URL: url, CLAUDE_CODE_OAUTH_TOKEN: SECRET }), subscription],
  [
    'a proxy',
    (url) => ({ ANTHROPIC_BASE_URL: 'http://127.0.0.1:8', ANTHROPIC_API_KEY: SECRET, HTTP_PROXY: url, NO_PROXY: '' }),
    { path: 'http://127.0.0.1:8/v1/messages?beta=true', 'x-api-key': SECRET },
  ],
  ["Bedrock's API key", (url) => ({ ...bedrock(url), AWS_BEARER_TOKEN_BEDROCK: SECRET }), bearer],
  ['AWS keys', (url) => ({ ...bedrock(url), AWS_ACCESS_KEY_ID: 'MADEUP', AWS_SECRET_ACCESS_KEY: SECRET }), signed],
  [
    'an AWS profile, through a stand-in for the AWS CLI',
    (url) => ({
      ...bedrock(url),
      HOME: folder({ '.aws/credentials': `[default]\naws_access_key_id=MADEUP\naws_secret_access_key=${SECRET}\n` }),
      PATH: `${folder({ aws: `#!/bin/sh\necho '${KEYS}'` })}:${process.env.PATH}`,
    }),
    { ...signed, 'x-amz-security-token': SECRET },
  ],
  [
    'awsCredentialExport',
    (url) => ({ ...bedrock(url), ...withSettings({ awsCredentialExport: `echo '{"Credentials": ${KEYS}}'` }) }),
    signed,
  ],
  [
    "Vertex, with a gateway's token",
    (url) => ({
      CLAUDE_CODE_USE_VERTEX: '1',
      CLAUDE_CODE_SKIP_VERTEX_AUTH: '1',
      ANTHROPIC_CUSTOM_HEADERS: `Authorization: Bearer ${SECRET}`,
      ANTHROPIC_VERTEX_BASE_URL: `${url}/v1`,
      CLOUD_ML_REGION: 'us-east5',
      ANTHROPIC_VERTEX_PROJECT_ID: 'mine',
    }),
    { ...bearer, path: expect.stringMatching(/^\/v1\/projects\/mine\/locations\/us-east5\/.*:streamRawPredict$/) },
  ],
  [
    'Foundry',
    (url) => ({ CLAUDE_CODE_USE_FOUNDRY: '1', ANTHROPIC_FOUNDRY_BASE_URL: url, ANTHROPIC_FOUNDRY_API_KEY: SECRET }),
    { 'x-api-key': SECRET },
  ],
])('%s', async (_, envOf, sent) => {
  const api = await startApi();
  const { outcomes, stdout } = await run(envOf(api.url));
  expect(outcomes).toEqual([['pass']]);
  const request = api.requests.findLast(({ body }) => body.includes('CLAUDE_PLUGIN_ROOT='));
  expect(request).toMatchObject(sent);
  expect(request.body + stdout).not.toContain(SECRET);
  expect(JSON.stringify({ ...request, body: '' })).not.toContain('made-up-key');
});

test("a stored subscription is used with its plan's model, and left as it was", async () => {
  const stored = {
    accessToken: SECRET,
    refreshToken: 'r',
    expiresAt: Date.now() + 9e6,
    scopes: ['user:inference'],
    subscriptionType: 'max',
  };
  const credentials = JSON.stringify({ claudeAiOauth: stored });
  const HOME = folder({ '.claude/.credentials.json': credentials });
  const api = await startApi();
  expect((await run({ HOME, ANTHROPIC_BASE_URL: api.url })).outcomes).toEqual([['pass']]);
  expect(api.requests).toMatchObject([{ ...subscription, body: expect.stringContaining('"model":"claude-opus') }]);
  expect(readFileSync(join(HOME, '.claude/.credentials.json'), 'utf8')).toBe(credentials);
});

test('a client certificate and an authority of your own', async () => {
  const cwd = folder();
  const make =
    'req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', make.split(' '), { cwd, stdio: 'ignore' });
  const [key, cert] = ['key', 'cert'].map((name) => join(cwd, name));
  const api = await startApi({
    tls: { key: readFileSync(key), cert: readFileSync(cert), ca: readFileSync(cert), requestCert: true },
  });
  const env = { CLAUDE_CODE_CLIENT_KEY: key, CLAUDE_CODE_CLIENT_CERT: cert, NODE_EXTRA_CA_CERTS: cert };
  const { outcomes } = await run({ ANTHROPIC_BASE_URL: api.url, ANTHROPIC_API_KEY: SECRET, ...withSettings({ env }) });
  expect(outcomes).toEqual([['pass']]);
});

test('a key that has run out is asked for again, and a refused one is not echoed', async () => {
  const count = join(folder(), 'count');
  const helper = withSettings({ apiKeyHelper: `echo >> ${count}; echo ${SECRET}-$(grep -c '' ${count})` });
  const renewing = await startApi({ refuse: (headers) => headers['x-api-key'] === `${SECRET}-1` && 401 });
  expect((await run({ ...helper, ANTHROPIC_BASE_URL: renewing.url })).outcomes).toEqual([['pass']]);
  const refused = await run({ ...helper, ANTHROPIC_BASE_URL: (await startApi({ refuse: () => 400 })).url });
  expect(refused.outcomes).toEqual([['error', expect.stringContaining('[key]')]]);
  expect(refused.stdout).not.toContain(SECRET);
});

test.each([
  [{}, /no sign-in to lend to the sandbox \(Not logged in.*claude setup-token/],
  [
    { CLAUDE_CODE_USE_VERTEX: '1', CLAUDE_CODE_SKIP_VERTEX_AUTH: '1', ANTHROPIC_VERTEX_BASE_URL: 'http://127.0.0.1:8' },
    /no sign-in to lend.*projectId.*--target command/,
  ],
  [{ CLAUDE_CODE_USE_MANTLE: '1' }, /CLAUDE_CODE_USE_MANTLE cannot be used from the sandbox.*--target command/],
])('with %j, the error names the way forward', async (env, message) => {
  const api = await startApi();
  const { outcomes } = await run({ ANTHROPIC_BASE_URL: api.url, ...env });
  expect([outcomes, api.requests]).toEqual([[['error', expect.stringMatching(message)]], []]);
});
