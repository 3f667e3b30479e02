import { createServer } from 'node:http';
import { setTimeout as delay } from 'node:timers/promises';
import { Agent, getGlobalDispatcher, setGlobalDispatcher } from 'undici';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { proxyFor } from '../../eval/providers/dispatcher.ts';
import { judged, KEY, setFiles } from '../support/judge.ts';

/** A proxy that notes what it is asked for, and passes nothing on. */
async function startProxy() {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request);
    response.writeHead(400).end();
  }).on('connect', (request, socket) => {
    asked.push(request);
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return { asked, host: `127.0.0.1:${server.address().port}` };
}

const files = { ...setFiles(), 'config.json': { judge: { max_attempts: 1 } } };

describe.each(['anthropic', 'openai'])('%s', (provider) => {
  const line = `--tier 2 --provider ${provider} --model local`;

  test('HTTPS_PROXY is asked for a tunnel, and sees no key', async () => {
    const [{ run, judge }, proxy] = [await judged(files), await startProxy()];
    const url = judge.url.replace('http', 'https');
    const env = { ANTHROPIC_BASE_URL: url, OPENAI_BASE_URL: url, OPENAI_API_KEY: KEY };
    const { stdout, stderr } = await run(line, { env: { ...env, HTTPS_PROXY: `http://me:hidden@${proxy.host}` } });
    const { method, url: target, headers } = proxy.asked[0];
    expect([method, target, headers['proxy-authorization'], headers.authorization]).toEqual([
      'CONNECT',
      new URL(url).host,
      `Basic ${btoa('me:hidden')}`,
      undefined,
    ]);
    expect(stdout + stderr).toContain('Proxy response (403)');
    expect(stdout + stderr).not.toContain('hidden');
  });

  test('http_proxy is used unless NO_PROXY names the server', async () => {
    const [{ run, judge }, proxy] = [await judged(files), await startProxy()];
    await run(line, { env: { http_proxy: proxy.host } });
    expect([proxy.asked.length, judge.calls.length]).toEqual([2, 0]);
    await run(line, { env: { http_proxy: proxy.host, NO_PROXY: 'localhost, 127.0.0.1' } });
    expect([proxy.asked.length, judge.calls.length]).toEqual([2, 2]);
  });

  test("the real process's proxy is not used", async () => {
    const [{ run }, proxy] = [await judged(files), await startProxy()];
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv('http_proxy', `http://${proxy.host}`);
    expect([(await run(line)).code, proxy.asked]).toEqual([0, []]);
  });

  test("fetch's own time limit does not end a call", async () => {
    const before = getGlobalDispatcher();
    onTestFinished(() => setGlobalDispatcher(before));
    setGlobalDispatcher(new Agent({ headersTimeout: 1 }));
    const { run } = await judged(files, ({ worth }) => (worth === 4 ? delay(1600) : worth));
    expect((await run(line)).code).toBe(0);
  });
});

test.each([
  ['https://api.test', { HTTP_PROXY: 'proxy.test:3128' }, 'http://proxy.test:3128/'],
  ['https://api.test', { HTTPS_PROXY: 'http://a.test', https_proxy: 'http://b.test' }, 'http://b.test/'],
  ['http://api.test', { HTTPS_PROXY: 'http://a.test' }, undefined],
  ['http://localhost:8080', { HTTP_PROXY: 'http://a.test' }, undefined],
])('the proxy for %s with %j is %s', (server, env, proxy) => {
  expect(proxyFor(new URL(server), env)?.href).toBe(proxy);
});

test('a proxy of another kind is refused without being shown', () => {
  expect(() => proxyFor(new URL('https://api.test'), { HTTPS_PROXY: 'ftp://me:hidden@a.test' })).toThrow(
    /^HTTPS_PROXY must be a URL that starts with http:\S+ https:\S+ or socks5:\S+$/,
  );
});
