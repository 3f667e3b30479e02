import { spawn, type ChildProcess } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { mkdtemp } from 'node:fs/promises';
import type { Server } from 'node:net';
import { basename, join } from 'node:path';
import { execPath, platform } from 'node:process';
import supervisorSource from 'virtual:supervisor';
import type { Environment } from '../core/environment.ts';
import { UsageError } from '../core/errors.ts';
import { endMarked, HAS_GROUPS } from '../process/process-tree.ts';
import { explainFullDisk, makeFolder, removeFolder } from '../process/temporary-folder.ts';
import { environmentIn } from './environment.ts';
import { Gateway } from './gateway.ts';
import type { Command, Ended, Notice, Order, StreamName } from './messages.ts';
import type { Policy } from './policy.ts';
import { findRefusal } from './refusal.ts';

export interface Listener {
  onOutput(stream: StreamName, text: string): void;
  onEnd(ended: Ended): void;
}

export interface Started {
  write(text: string): void;
  /** Ends it, with all that it started but a daemon. */
  stop(): void;
}

const LOST: Ended = {
  exitCode: null,
  signal: null,
  cutOff: 'the sandbox itself was ended',
  triedOutside: false,
  triedClosedPort: false,
  left: [],
  milliseconds: 0,
};

/** A place in which a plugin's code runs. It owns the environment, the files and the network that the code gets. */
export class Sandbox {
  readonly gateway: Gateway;
  readonly #listeners = new Map<number, Listener>();
  #supervisor?: ChildProcess;
  #exited?: Promise<void>;
  #onNotice?: (handle?: Server) => void;
  #lastId = 0;

  private constructor(
    private readonly policy: Policy,
    /** Code may write here. */
    readonly folder: string,
    private readonly temporary: string,
    private readonly readable: readonly string[],
  ) {
    this.gateway = new Gateway(policy.mirror);
  }

  /** Code may also read the folders in `readable`. */
  static async open(policy: Policy, readable: readonly string[] = []): Promise<Sandbox> {
    const folder = await makeFolder('run');
    // On macOS a socket's path may have 104 bytes, of which the usual temporary folder takes more than half.
    const temporary = platform === 'darwin' ? await mkdtemp('/private/tmp/sg-') : join(folder, 'tmp');
    const sandbox = new Sandbox(policy, folder, temporary, readable);
    try {
      await sandbox.#startSupervisor();
      return sandbox;
    } catch (error) {
      await sandbox.close();
      throw explainFullDisk(error);
    }
  }

  get isOpen(): boolean {
    return this.#supervisor?.connected === true;
  }

  /** The whole environment of code whose home is `home`. `given` cannot move that, or the temporary folder. */
  environment(home: string, given: Environment = {}): Environment {
    const temporary = this.policy.confinement?.privateFolders[0] ?? this.temporary;
    return environmentIn({ home, temporary, proxy: this.gateway.url }, this.policy.kept, given);
  }

  /** With `input`, standard input ends after it. */
  start(command: Command, input: string | undefined, listener: Listener): Started {
    const id = ++this.#lastId;
    if (this.isOpen) this.#listeners.set(id, listener);
    else queueMicrotask(() => listener.onEnd(LOST));
    this.#send({ type: 'start', id, command, input });
    return { write: (text) => this.#send({ type: 'write', id, text }), stop: () => this.#send({ type: 'stop', id }) };
  }

  /** The line of a program's errors that shows that the sandbox refused it something. */
  refusalIn(errors: string): string | undefined {
    const { confinement } = this.policy;
    return confinement && findRefusal(errors, confinement, [this.folder, this.temporary, ...this.readable]);
  }

  /** Ends every process, and empties the temporary folder. */
  async clear(): Promise<void> {
    this.#send({ type: 'clear' });
    await this.#nextNotice();
    this.gateway.clear();
    if (this.#isAlone) return;
    this.#endDaemons();
    await removeFolder(this.temporary);
    mkdirSync(this.temporary, { recursive: true, mode: 0o700 });
  }

  async close(): Promise<void> {
    // With its first process gone, Linux ends all of a namespace.
    if (this.#isAlone) this.#supervisor?.kill('SIGKILL');
    else if (this.isOpen) this.#supervisor?.disconnect();
    await this.#exited;
    if (!this.#isAlone) this.#endDaemons();
    this.gateway.close();
    await Promise.all([this.folder, this.temporary].map(removeFolder));
  }

  get #isAlone(): boolean {
    return (this.policy.confinement?.privateFolders.length ?? 0) > 0;
  }

  /** On macOS the supervisor, being confined, cannot list processes. */
  #endDaemons(): void {
    if (this.policy.confinement) endMarked(`${basename(this.folder)}-`);
  }

  async #startSupervisor(): Promise<void> {
    const { folder, temporary, readable } = this;
    const { confinement, kept } = this.policy;
    const script = join(folder, 'supervisor.cjs');
    writeFileSync(script, supervisorSource);
    mkdirSync(temporary, { recursive: true });
    if (!this.#isAlone) await this.gateway.listen();
    const command = [execPath, script, basename(folder), ...(confinement?.privateFolders ?? [])];
    const room = { writable: [folder, temporary], readable, port: this.#isAlone ? undefined : this.gateway.port };
    const [program = '', ...args] = confinement?.wrap(command, room) ?? command;
    // In a group of its own, it does not get the terminal's Ctrl-C. On Windows that would open a window.
    const options = { cwd: folder, env: kept, detached: HAS_GROUPS, windowsHide: true };
    const supervisor = (this.#supervisor = spawn(program, args, {
      ...options,
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    }));
    let errors = '';
    supervisor.stderr?.setEncoding('utf8').on('data', (text) => (errors = (errors + text).slice(-1000)));
    supervisor.on('message', (notice: Notice, handle) => this.#hear(notice, handle as Server | undefined));
    this.#exited = new Promise<void>((resolve) => {
      supervisor.on('error', ({ message }) => resolve(void (errors += message)));
      // Every process of the sandbox is gone once nothing holds this pipe.
      supervisor.stderr?.on('close', resolve);
    }).then(() => this.#listeners.forEach((_, id) => this.#hear({ type: 'ended', id, ended: LOST })));
    const ready = await this.#nextNotice();
    if (!ready) throw new UsageError(`the sandbox did not start: ${errors.trim()}`);
    if (ready.handle) await this.gateway.listen(ready.handle);
  }

  /** Waits for `ready` or `cleared`. Undefined when the supervisor has ended. */
  #nextNotice(): Promise<{ handle?: Server } | undefined> {
    return new Promise((resolve) => {
      this.#onNotice = (handle) => resolve({ handle });
      void this.#exited?.then(() => resolve(undefined));
    });
  }

  #hear(notice: Notice, handle?: Server): void {
    if (notice.type === 'output') return this.#listeners.get(notice.id)?.onOutput(notice.stream, notice.text);
    if (notice.type !== 'ended') return this.#onNotice?.(handle);
    this.#listeners.get(notice.id)?.onEnd(notice.ended);
    this.#listeners.delete(notice.id);
  }

  #send(order: Order): void {
    // A supervisor that is gone is heard of when its pipe closes.
    this.#supervisor?.send(order, () => {});
  }
}
