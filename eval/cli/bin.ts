import { fstatSync, writeFileSync } from 'node:fs';
import { codeOf } from '../core/errors.ts';
import { EXIT } from '../core/verdict.ts';
import { writeError } from '../source/write-whole.ts';
import { main } from './main.ts';
import type { Stream } from './session.ts';

/** Node's own exit code for a crash is 1, which here would read as a verdict. */
function crash(error: unknown): never {
  process.stderr.write(
    `skillgate crashed; this is a bug in skillgate\n${error instanceof Error ? error.stack : String(error)}\n`,
  );
  process.exit(EXIT.noVerdict);
}

/** Node opens a standard stream on first use, at some cost, so this leaves an unused one alone. */
function streamOf(name: 'stdout' | 'stderr'): Stream {
  const descriptor = name === 'stdout' ? 1 : 2;
  let failed = false;
  // The run goes on, so that the reports that go to files are still written.
  const fail = (error: unknown) => {
    // A reader that stops early, such as `head`, does not change the verdict.
    if (failed || codeOf(error) === 'EPIPE') return;
    failed = true;
    process.on('exit', () => (process.exitCode = EXIT.noVerdict));
    if (name === 'stdout') stderr.write(`error: ${writeError('standard output', error).message}\n`);
  };
  return {
    get isTTY() {
      return process[name].isTTY === true;
    },
    write(text) {
      try {
        // Node's own stream takes a short write to a file for a whole one.
        if (fstatSync(descriptor).isFile()) return writeFileSync(descriptor, text);
        if (process[name].listenerCount('error') === 0) process[name].on('error', fail);
        process[name].write(text);
      } catch (error) {
        fail(error);
      }
    },
  };
}

const stderr = streamOf('stderr');

/** One Ctrl-C can come twice, from the terminal and from a parent that passes it on. `timeout` sends two signals too. */
const ECHO_MS = 1000;

function catchInterrupt(): AbortSignal {
  const controller = new AbortController();
  let first: number | undefined;
  // Not `once`: the lock library ends the process on a signal when its listener is the only one left.
  const interrupt = () => {
    first ??= performance.now();
    if (performance.now() - first > ECHO_MS) process.exit(EXIT.noVerdict);
    controller.abort();
  };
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
  stdin: () => process.stdin,
  stdout: streamOf('stdout'),
  stderr,
  catchInterrupt,
}).then((code) => (process.exitCode = code), crash);
