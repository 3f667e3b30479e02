import { codeOf } from '../core/errors.ts';
import { EXIT } from '../core/verdict.ts';
import { main } from './main.ts';
import type { Stream } from './terminal.ts';

/** Node's own exit code for a crash is 1, which here would read as a verdict. */
function crash(error: unknown): never {
  process.stderr.write(
    `skillgate crashed; this is a bug in skillgate\n${error instanceof Error ? error.stack : String(error)}\n`,
  );
  process.exit(EXIT.noVerdict);
}

/** Node opens a standard stream on first use, at some cost, so this leaves an unused one alone. */
function streamOf(name: 'stdout' | 'stderr'): Stream {
  return {
    get isTTY() {
      return process[name].isTTY === true;
    },
    write(text) {
      const stream = process[name];
      // A reader that stops early, such as `head`, does not change the verdict.
      if (stream.listenerCount('error') === 0) stream.on('error', (error) => codeOf(error) === 'EPIPE' || crash(error));
      stream.write(text);
    },
  };
}

function catchInterrupt(): AbortSignal {
  const controller = new AbortController();
  // Not `once`: the lock and atomic-write libraries end the process on a signal when theirs are the only listeners left.
  const interrupt = () => (controller.signal.aborted ? process.exit(EXIT.noVerdict) : controller.abort());
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, interrupt);
  return controller.signal;
}

process.on('uncaughtException', crash);
// With all output flushed, this spares Node the work of taking its heap apart.
process.on('beforeExit', () => process.exit());
// Stands if the event loop drains before `main` settles. The code is set, never forced, so that pipes are flushed.
process.exitCode = EXIT.noVerdict;
main(process.argv.slice(2), {
  cwd: process.cwd(),
  env: process.env,
  stdout: streamOf('stdout'),
  stderr: streamOf('stderr'),
  catchInterrupt,
}).then((code) => (process.exitCode = code), crash);
