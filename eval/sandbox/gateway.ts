import { once } from 'node:events';
import { createServer, type IncomingMessage, type RequestListener, type ServerResponse } from 'node:http';
import type { AddressInfo, Server } from 'node:net';
import { A_REGISTRY, NPM_PATH, PYTHON_PATH } from './environment.ts';
import type { Mirror } from './online/mirror.ts';

/** A run that times out so soon after a download may have been waiting for our network. */
const RECENT_MS = 10_000;

/**
 * The one port that leads out of a sandbox, to a server in our own process. As a proxy it notes the host and refuses.
 * A request for the gateway itself goes to `handler`, unless it is for a package. Only the mirror serves those.
 */
export class Gateway {
  /** The hosts that were asked for, in order. */
  readonly asked: string[] = [];
  handler?: RequestListener;
  #downloads = 0;
  #lastDownload = -Infinity;
  readonly #server = createServer((request, response) => {
    const isOwn = request.url?.startsWith('/');
    if ([NPM_PATH, PYTHON_PATH].some((path) => request.url?.startsWith(path))) return this.#download(request, response);
    if (isOwn && this.handler) return this.handler(request, response);
    if (!isOwn) this.#note(request.headers.host);
    response.writeHead(403, { connection: 'close' }).end();
  }).on('connect', (request, socket) => {
    this.#note(request.url);
    socket.on('error', () => {}).end('HTTP/1.1 403 Forbidden\r\n\r\n', () => socket.destroy());
  });

  constructor(private readonly mirror?: Mirror) {}

  get wasDownloading(): boolean {
    return this.#downloads > 0 || performance.now() - this.#lastDownload < RECENT_MS;
  }

  /** `inside` listens in the sandbox's own network. Without it, the gateway is on this machine's loopback. */
  async listen(inside?: Server): Promise<void> {
    await once(inside ? this.#server.listen(inside) : this.#server.listen(0, '127.0.0.1'), 'listening');
  }

  get port(): number {
    return (this.#server.address() as AddressInfo).port;
  }

  get url(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  clear(): void {
    this.asked.length = 0;
    this.handler = undefined;
    this.#lastDownload = -Infinity;
    this.#server.closeAllConnections();
  }

  close(): void {
    this.#server.close().closeAllConnections();
  }

  #download(request: IncomingMessage, response: ServerResponse): void {
    if (!this.mirror) {
      this.asked.push(A_REGISTRY);
      return void response.writeHead(403).end();
    }
    this.#downloads++;
    response.on('close', () => {
      this.#downloads--;
      this.#lastDownload = performance.now();
    });
    void this.mirror.answer(request, response, this.url, (registry) => this.asked.push(registry));
  }

  #note(host = ''): void {
    this.asked.push(host.replace(/:(80|443)$/, ''));
  }
}
