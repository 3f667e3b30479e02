import { once } from 'node:events';
import { dirname, resolve } from 'node:path';
import { messageOf, UsageError } from '../core/errors.ts';
import { printable } from '../core/text.ts';
import { Parsers } from '../loader/programs/parsers.ts';
import { openWorkspace, type Workspace } from '../loader/workspace.ts';
import { realPath } from '../source/find-program.ts';
import { SETTLE_MS, WatchedFiles } from '../source/watched-files.ts';
import { refuse, type Session } from './session.ts';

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
  let timer: NodeJS.Timeout | undefined;
  let running = Promise.resolve();

  const onChange = () => {
    clearTimeout(timer);
    if (!stop.aborted) timer = setTimeout(() => (running = running.then(attempt)), SETTLE_MS);
  };
  const disk = new WatchedFiles(files, onChange, {
    // An editor runs git all the time, and each run here clears the screen.
    ignores: (folder, name) =>
      folder === '.git' ||
      NO_INPUT.test(name) ||
      outputs.some((file) => realPath(file) === resolve(files.root, folder, name)),
    readsAfresh: true,
    onError: (error) => session.stderr.write(`cannot watch: ${printable(messageOf(error))}\n`),
  });
  const attempt = async () => {
    if (session.stderr.isTTY) session.stderr.write('\u001b[2J\u001b[H');
    disk.watch('');
    if (configFile) disk.watch(dirname(realPath(configFile)));
    try {
      await run(openWorkspace(root, configFile, disk.open()), parsers);
    } catch (error) {
      // A half-typed config must not end the watch.
      if (!(error instanceof UsageError)) throw error;
      refuse(error, session);
    }
    session.stderr.write('Watching for changes. Ctrl-C stops.\n');
  };

  try {
    await (running = attempt());
    if (!stop.aborted) await once(stop, 'abort');
    clearTimeout(timer);
    await running;
  } finally {
    disk.forget();
    await parsers.close();
  }
}
