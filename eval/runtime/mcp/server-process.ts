import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/client';
import { parseObject } from '../../core/objects.ts';
import type { Observation } from '../observation.ts';
import type { Running, RunOptions } from '../observe.ts';
import type { Launch, Session } from '../session.ts';

/** A stdio transport to a server in a session. The SDK's own would start it unconfined. */
export class ServerProcess implements Transport {
  onmessage?: Transport['onmessage'];
  onclose?: () => void;
  /** The first line of standard output that was no message. */
  noise?: string;
  readonly done: Promise<Observation>;
  readonly #running: Running;
  hasEnded = false;
  // By these two the SDK knows a stdio transport, on which silence after `server/discover` means an older server.
  readonly pid = null;
  readonly stderr = null;

  /** It starts at once, so that the server and the SDK load side by side. */
  constructor(launch: Launch, session: Session, options: RunOptions) {
    const onLine = (line: string) => {
      const message = line.includes('jsonrpc') ? parseObject(line) : {};
      if (message.jsonrpc === '2.0') this.onmessage?.(message as JSONRPCMessage);
      else if (line.trim()) this.noise ??= session.show(line);
    };
    this.#running = session.start(launch, { ...options, onLine });
    this.done = this.#running.done;
    const end = () => {
      this.hasEnded = true;
      this.onclose?.();
    };
    this.done.then(end, end);
  }

  async start(): Promise<void> {
    if (this.hasEnded) throw new Error('the server has ended');
  }

  async send(message: JSONRPCMessage): Promise<void> {
    await this.start();
    this.#running.write(`${JSON.stringify(message)}\n`);
  }

  /** A client that gives up lets go of the server, which another client may then use. */
  async close(): Promise<void> {
    const { onclose } = this;
    this.onmessage = this.onclose = undefined;
    onclose?.();
  }

  stop(): void {
    this.#running.stop();
  }
}
