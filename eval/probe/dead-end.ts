import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Environment } from '../core/environment.ts';

/** A server on loopback that refuses every request. It stands in for the model's API, and is the proxy for all else. */
export interface DeadEnd {
  readonly url: string;
  /** Sends here each program that honours a proxy. */
  readonly env: Environment;
  /** The hosts that were asked for, in order. */
  readonly asked: readonly string[];
}

export async function withDeadEnd<T>(use: (deadEnd: DeadEnd) => Promise<T>): Promise<T> {
  const asked: string[] = [];
  const note = (host = '') => void (asked.length < 10 && asked.push(host.replace(/:(80|443)$/, '')));
  const server = createServer((request, response) => {
    note(request.headers.host);
    response.writeHead(403, { connection: 'close' }).end();
  }).on('connect', (request, socket) => {
    note(request.url);
    socket.on('error', () => {}).end('HTTP/1.1 403 Forbidden\r\n\r\n', () => socket.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const proxies = ['http_proxy', 'https_proxy', 'HTTP_PROXY', 'HTTPS_PROXY'].map((name) => [name, url]);
  try {
    return await use({ url, asked, env: { ...Object.fromEntries(proxies), NODE_USE_ENV_PROXY: '1' } });
  } finally {
    server.close().closeAllConnections();
  }
}
