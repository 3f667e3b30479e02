import { spawnSync, type ChildProcess } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
// Node has no other way to signal a process group. Nothing is read from our own process.
import { kill } from 'node:process';
import { sep } from 'node:path';

export const HAS_GROUPS = sep === '/';

interface Entry {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
}

/**
 * Ends a process that leads its own group, with all that it started. The group alone is not enough: Claude Code, for
 * one, starts each shell in a group of its own.
 */
export function endTree({ pid: leader, exitCode }: ChildProcess): void {
  if (leader === undefined) return;
  if (!HAS_GROUPS) {
    // Windows finds the tree by a process id, which may be another's once ours has exited.
    if (exitCode === null) spawnSync('taskkill', ['/pid', String(leader), '/t', '/f'], { windowsHide: true });
    return;
  }
  // Each is stopped when found, so that it cannot start another before the end.
  if (!send(-leader, 'SIGSTOP')) return;
  const tree = new Set([leader]);
  for (let size = 0; size < tree.size;) {
    size = tree.size;
    for (const { pid, parent, group } of listProcesses()) {
      if (tree.has(pid) || !(tree.has(parent) || tree.has(group))) continue;
      tree.add(pid);
      send(pid, 'SIGSTOP');
    }
  }
  send(-leader, 'SIGKILL');
  tree.delete(leader);
  for (const pid of tree) send(pid, 'SIGKILL');
}

/** False when there is no such process. */
function send(pid: number, signal: NodeJS.Signals): boolean {
  try {
    return kill(pid, signal);
  } catch {
    return false;
  }
}

/** Slim Linux images have no `ps`, and macOS has no /proc. */
function listProcesses(): Entry[] {
  const lines = hasProc()
    ? processIds().map((pid) => readOrEmpty(`/proc/${pid}/stat`).replace(/\(.*\) \S/s, ''))
    : askPs('-Ao', 'pid=,ppid=,pgid=');
  return lines.flatMap((line) => {
    const [pid = 0, parent = 0, group = 0] = line.trim().split(/\s+/, 3).map(Number);
    return pid > 1 ? { pid, parent, group } : [];
  });
}

/** Every process inherits this variable, so a daemon that has left its group and its parent is still found by it. */
export const MARK_VARIABLE = 'SKILLGATE_MARK';

/** The processes whose mark starts with this text. */
export function findMarked(mark: string): { readonly pid: number; readonly name: string }[] {
  const isMarked = (environment: string) => environment.includes(`${MARK_VARIABLE}=${mark}`);
  if (hasProc())
    return processIds()
      .filter((pid) => isMarked(readOrEmpty(`/proc/${pid}/environ`)))
      .map((pid) => ({ pid: Number(pid), name: readOrEmpty(`/proc/${pid}/comm`, 'utf8').trim() }));
  return askPs('-AEww', '-o', 'pid=,ucomm=,command=')
    .filter(isMarked)
    .map((line) => line.trim().split(/\s+/, 2))
    .map(([pid, name = '']) => ({ pid: Number(pid), name }));
}

export function endMarked(mark: string): void {
  for (const { pid } of findMarked(mark)) send(pid, 'SIGKILL');
}

const hasProc = (): boolean => existsSync('/proc/self/stat');

const processIds = (): string[] => readdirSync('/proc').filter((name) => /^\d+$/.test(name));

const askPs = (...args: string[]): string[] =>
  (spawnSync('/bin/ps', args, { encoding: 'utf8', maxBuffer: Infinity }).stdout ?? '').split('\n');

/** For the files of /proc, which come and go. */
export function readOrEmpty(path: string, encoding: BufferEncoding = 'latin1'): string {
  try {
    return readFileSync(path, encoding);
  } catch {
    return '';
  }
}
