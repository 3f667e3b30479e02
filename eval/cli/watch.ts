import { watch } from 'chokidar';
import { once } from 'node:events';
import { messageOf, UsageError } from '../core/errors.ts';
import { printable } from '../core/text.ts';
import { EXIT } from '../core/verdict.ts';
import { NEVER_WALKED } from '../source/file-tree.ts';
import { reportPath } from '../source/paths.ts';
import type { Session } from './session.ts';

/** An editor saves in several steps; a run starts once they have stopped for this long. */
const SETTLE_MS = 80;

const isNeverWalked = (path: string): boolean => path.split('/').some((name) => NEVER_WALKED.has(name));

/** Calls `run` now, and after each change below the root, until Ctrl-C. `outputs` are the files that it writes. */
export async function watchRoot(
  root: string,
  outputs: readonly string[],
  session: Session,
  run: () => Promise<void>,
): Promise<void> {
  const stop = session.catchInterrupt();
  const attempt = async () => {
    if (session.stderr.isTTY) session.stderr.write('\u001b[2J\u001b[H');
    try {
      await run();
    } catch (error) {
      // A half-typed config must not end the watch.
      if (!(error instanceof UsageError)) throw error;
      session.stderr.write(`error: ${printable(error.message)}\n`);
      session.exitCode = EXIT.noVerdict;
    }
    session.stderr.write('Watching for changes. Ctrl-C stops.\n');
  };

  const watcher = watch(root, {
    ignoreInitial: true,
    followSymlinks: false,
    ignored: (path) => isNeverWalked(reportPath(root, path)) || outputs.some((file) => reportPath(file, path) === ''),
  });
  watcher.on('error', (error) => session.stderr.write(`cannot watch: ${printable(messageOf(error))}\n`));
  await new Promise<void>((resolve) => watcher.once('ready', resolve));

  let running = attempt();
  let timer: NodeJS.Timeout | undefined;
  watcher.on('all', () => {
    clearTimeout(timer);
    timer = setTimeout(() => (running = running.then(attempt)), SETTLE_MS);
  });
  if (!stop.aborted) await once(stop, 'abort');
  clearTimeout(timer);
  await watcher.close();
  await running;
}
