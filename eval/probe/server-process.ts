import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/client';
import type { ChildProcess } from 'node:child_process';
import type { Environment } from '../core/environment.ts';
import { parseObject } from '../core/objects.ts';
import { formatCount } from '../core/text.ts';
import { endTree } from '../process/process-tree.ts';
import { LINGER_MS, MOST_OUTPUT_BYTES, startProgram, type StartError } from '../process/run-program.ts';

const KEPT_STDERR = 100_000;

export interface Launch {
  readonly program: string;
  readonly args: readonly string[];
  readonly cwd: string;
  readonly env: Environment;
}

/** A stdio transport. The SDK's own leaves a server's children running, and drops stray output without a word. */
export class ServerProcess implements Transport {
  onmessage?: Transport['onmessage'];
  onclose?: () => void;
  stderr = '';
  /** The first line of standard output that was no message. */
  noise?: string;
  /** How it came to its end, if it did so before we ended it. */
  end?: { readonly exitCode: number | null; readonly notStarted?: StartError; readonly cutOff?: string };
  #child?: ChildProcess;
  #unfinishedLine = '';
  #size = 0;
  #isClosed = false;

  /** It starts at once, so that the server and the SDK load side by side. */
  constructor({ program, args, ...options }: Launch) {
    const child = startProgram(program, args, options, (notStarted) => this.#finish({ exitCode: null, notStarted }));
    if (!child) return;
    this.#child = child;
    child.stdout?.setEncoding('utf8').on('data', (text: string) => this.#read(text));
    child.stderr?.setEncoding('utf8').on('data', (text) => (this.stderr = (this.stderr + text).slice(-KEPT_STDERR)));
    child.on('exit', (exitCode) => setTimeout(() => this.#finish({ exitCode }), LINGER_MS).unref());
    child.on('close', (exitCode) => this.#finish({ exitCode }));
  }

  async start(): Promise<void> {
    if (this.#isClosed) throw new Error('the server has ended');
  }

  async send(message: JSONRPCMessage): Promise<void> {
    await this.start();
    this.#child?.stdin?.write(`${JSON.stringify(message)}\n`);
  }

  async close(): Promise<void> {
    if (this.#isClosed) return;
    this.#isClosed = true;
    const child = this.#child;
    if (child) endTree(child);
    for (const stream of child?.stdio ?? []) stream?.destroy();
    this.onclose?.();
  }

  #finish(end: ServerProcess['end']): void {
    if (!this.#isClosed) this.end = end;
    void this.close();
  }

  #read(text: string): void {
    this.#size += text.length;
    if (this.#size > MOST_OUTPUT_BYTES) {
      return this.#finish({ exitCode: null, cutOff: `its output is over ${formatCount(MOST_OUTPUT_BYTES)} bytes` });
    }
    const lines = text.split('\n');
    lines[0] = this.#unfinishedLine + lines[0];
    this.#unfinishedLine = lines.pop() ?? '';
    for (const line of lines) {
      const message = line.includes('jsonrpc') ? parseObject(line) : {};
      if (message.jsonrpc === '2.0') this.onmessage?.(message as JSONRPCMessage);
      else if (line.trim()) this.noise ??= line;
    }
  }
}
