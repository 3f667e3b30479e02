// The one program that a sandbox wraps. It starts each command, so that they share one loopback and one /tmp, and so
// that a command costs no new sandbox. The build makes this file into the text `virtual:supervisor`.
import type { ChildProcess } from 'node:child_process';
import { readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { formatCount } from '../core/text.ts';
import { endMarked, endTree, findMarked, MARK_VARIABLE } from '../process/process-tree.ts';
import { LINGER_MS, MOST_OUTPUT_BYTES, startProgram } from '../process/run-program.ts';
import type { Ended, Notice, Order } from './messages.ts';
import { countFailedConnections } from './network-counters.ts';

const [mark = '', ...privateFolders] = process.argv.slice(2);
/** Only in a namespace of our own may we end every process and empty /tmp. */
const isAlone = privateFolders.length > 0 && process.pid === 2;
const mounts = (isAlone ? privateFolders : []).map((folder) => ({ folder, names: readdirSync(folder) }));

const children = new Map<number, ChildProcess>();
const tell = (notice: Notice) => process.connected && process.send?.(notice);

function start({ id, command: { program, args, cwd, env }, input }: Order & { type: 'start' }): void {
  const ownMark = `${mark}-${id}.`;
  const before = isAlone ? countFailedConnections() : undefined;
  const started = performance.now();
  let [size, isOver] = [0, false];
  const finish = (more?: Partial<Ended>) => {
    if (isOver) return;
    isOver = true;
    const milliseconds = performance.now() - started;
    const after = before && countFailedConnections();
    const grew = (kind: 'outside' | 'closedPort') => (after?.[kind] ?? 0) > (before?.[kind] ?? 0);
    const { exitCode = null, signalCode: signal = null } = children.get(id) ?? {};
    const left = findMarked(ownMark).map(({ name }) => name);
    const network = { triedOutside: grew('outside'), triedClosedPort: grew('closedPort') };
    tell({ type: 'ended', id, ended: { exitCode, signal, ...network, left, milliseconds, ...more } });
  };
  const child = startProgram(
    program,
    args,
    { cwd, env: { ...env, [MARK_VARIABLE]: ownMark } },
    ({ message, isMissing }) => finish({ exitCode: null, notStarted: { message, isMissing } }),
  );
  if (!child) return;
  children.set(id, child);
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream]?.setEncoding('utf8').on('data', (text: string) => {
      if (isOver) return;
      size += Buffer.byteLength(text);
      if (size <= MOST_OUTPUT_BYTES) return void tell({ type: 'output', id, stream, text });
      endTree(child);
      finish({ exitCode: null, cutOff: `the output is over ${formatCount(MOST_OUTPUT_BYTES)} bytes`, left: [] });
    });
  }
  // `setImmediate` lets what is already in the pipes be read first, however late the timer is.
  child.on('exit', () => setTimeout(() => setImmediate(finish), LINGER_MS)).on('close', () => finish());
  if (input !== undefined) child.stdin?.end(input);
}

/** Leaves nothing of one session for the next. */
function clear(): void {
  if (isAlone) {
    try {
      process.kill(-1, 'SIGKILL');
    } catch {
      // Nothing was running.
    }
  } else {
    children.forEach(endTree);
    endMarked(`${mark}-`);
  }
  children.clear();
  for (const { folder, names } of mounts) {
    for (const name of readdirSync(folder))
      if (!names.includes(name)) rmSync(join(folder, name), { recursive: true, force: true });
  }
}

function obey(order: Order): void {
  if (order.type === 'start') return start(order);
  if (order.type === 'clear') {
    clear();
    return void tell({ type: 'cleared' });
  }
  const child = children.get(order.id);
  if (order.type === 'write') child?.stdin?.write(order.text);
  else if (child) endTree(child);
}

// A clean-up hook's `pkill node` must not find us.
process.title = 'skillgate';
process.on('message', obey).on('disconnect', () => {
  clear();
  process.exit();
});
if (isAlone) {
  const gateway = createServer().listen(0, '127.0.0.1', () =>
    process.send?.({ type: 'ready' } satisfies Notice, gateway, {}, () => gateway.close()),
  );
} else tell({ type: 'ready' });
