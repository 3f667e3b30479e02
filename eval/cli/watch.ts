import { once } from 'node:events';
import { watch, type FSWatcher } from 'node:fs';
import { dirname, join } from 'node:path';
import { codeOf, messageOf, UsageError } from '../core/errors.ts';
import { printable } from '../core/text.ts';
import { EXIT } from '../core/verdict.ts';
import { Parsers } from '../loader/programs/parsers.ts';
import { openWorkspace, type Workspace } from '../loader/workspace.ts';
import { statusOf, type FileSystem } from '../source/file-system.ts';
import { realPath } from '../source/find-program.ts';
import type { Session } from './session.ts';

/** An editor saves in several steps; a run starts once they have stopped for this long. */
const SETTLE_MS = 80;
/** Git's own folder, and the file in which a report is written before it gets its name. */
const NO_INPUT = /^\.git$|^\.skillgate-\w*\.tmp$/;

/**
 * Calls `run` now, and after each change in a folder that the last run looked into, until Ctrl-C.
 * `outputs` are the files that it writes. They and `configFile` are absolute.
 */
export async function watchWorkspace(
  { root, files }: Workspace,
  { configFile, outputs }: { readonly configFile?: string; readonly outputs: readonly string[] },
  session: Session,
  run: (workspace: Workspace, parsers: Parsers) => Promise<void>,
): Promise<void> {
  const stop = session.catchInterrupt();
  const parsers = new Parsers(session.env, root);
  let watchers = new Map<string, FSWatcher | undefined>();
  let timer: NodeJS.Timeout | undefined;
  let running = Promise.resolve();

  const onChange = (folder: string, name: string | null) => {
    const isOutput = outputs.some((file) => realPath(file) === join(folder, name ?? ''));
    if (stop.aborted || isOutput || NO_INPUT.test(name ?? '')) return;
    clearTimeout(timer);
    timer = setTimeout(() => (running = running.then(attempt)), SETTLE_MS);
  };
  const complain = (error: unknown) => {
    if (codeOf(error) !== 'ENOENT') session.stderr.write(`cannot watch: ${printable(messageOf(error))}\n`);
  };
  const watchFolder = (folder: string) => {
    if (watchers.has(folder)) return;
    watchers.set(folder, undefined);
    try {
      watchers.set(folder, watch(folder, (_, name) => onChange(folder, name)).on('error', complain));
    } catch (error) {
      complain(error);
    }
  };
  // Each folder is watched before it is read, so that no change falls between the two.
  const watched: FileSystem = {
    ...files,
    list(folder) {
      watchFolder(join(files.root, folder));
      return files.list(folder);
    },
    read(path, name, maxBytes) {
      watchFolder(dirname(join(files.root, statusOf(files, path)?.real ?? path)));
      return files.read(path, name, maxBytes);
    },
  };

  const attempt = async () => {
    if (session.stderr.isTTY) session.stderr.write('\u001b[2J\u001b[H');
    const earlier = watchers;
    watchers = new Map();
    watchFolder(files.root);
    if (configFile) watchFolder(dirname(realPath(configFile)));
    try {
      await run(openWorkspace(root, configFile, watched), parsers);
    } catch (error) {
      // A half-typed config must not end the watch.
      if (!(error instanceof UsageError)) throw error;
      session.stderr.write(`error: ${printable(error.message)}\n`);
      session.exitCode = EXIT.noVerdict;
    } finally {
      for (const watcher of earlier.values()) watcher?.close();
    }
    session.stderr.write('Watching for changes. Ctrl-C stops.\n');
  };

  try {
    await (running = attempt());
    if (!stop.aborted) await once(stop, 'abort');
    clearTimeout(timer);
    await running;
  } finally {
    for (const watcher of watchers.values()) watcher?.close();
    await parsers.close();
  }
}
