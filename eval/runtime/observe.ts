import type { Environment } from '../core/environment.ts';
import { startDeadline } from '../core/halt.ts';
import { byCodePoint, truncate } from '../core/text.ts';
import type { Command, Ended } from '../sandbox/messages.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import { UNNAMED_HOST, type Observation } from './observation.ts';

export interface RunOptions {
  /** Aborting it ends the program with all that it started, and rejects. */
  readonly signal: AbortSignal;
  /** How long to wait for it. */
  readonly seconds: number;
  /** Variables to set beside those that Claude Code would. */
  readonly env?: Environment;
  /** Hears each line of standard output, as it is. */
  readonly onLine?: (line: string) => void;
}

export interface Running {
  readonly done: Promise<Observation>;
  /** Adds to its standard input. */
  write(text: string): void;
  stop(): void;
}

/** What a session lends to each of its runs. */
export interface Observer {
  readonly sandbox: Sandbox;
  /** Gives a function that lists the files which have been written since. */
  watchFiles(): () => string[];
  /** Gives a function that makes any part of these texts fit to be shown. */
  showerOf(texts: readonly string[]): (text: string) => string;
}

/** A timer fires at once when it is set for weeks. */
const MOST_SECONDS = 86_400;
const MOST_LISTED = 100;

/** The one place where a plugin's code starts. With no `input`, its standard input stays open. */
export function observe(command: Command, input: string | undefined, options: RunOptions, observer: Observer): Running {
  const { signal, seconds, onLine } = options;
  const { sandbox } = observer;
  signal.throwIfAborted();
  const texts = { input: input ?? '', stdout: '', stderr: '' };
  let unfinishedLine = '';
  const listWritten = observer.watchFiles();
  const askedBefore = sandbox.gateway.asked.length;
  const deadline = startDeadline(Math.min(seconds, MOST_SECONDS), signal);
  let isStopped = false;
  let onEnd!: (ended: Ended) => void;
  const ended = new Promise<Ended>((resolve) => (onEnd = resolve));
  const started = sandbox.start(command, input, {
    onEnd,
    onOutput(stream, text) {
      texts[stream] += text;
      if (stream !== 'stdout' || !onLine) return;
      // Node's readline takes seconds over a line of some megabytes.
      const [first, ...rest] = text.split('\n');
      const lines = [unfinishedLine + first, ...rest];
      unfinishedLine = lines.pop() ?? '';
      for (const line of lines) onLine(line);
    },
  });
  deadline.signal.addEventListener('abort', started.stop);

  function endingOf({ notStarted, cutOff, exitCode, signal: by }: Ended): Pick<Observation, 'ending' | 'cause'> {
    if (notStarted) return { ending: 'not-started', cause: notStarted.message };
    if (cutOff) return { ending: 'cut-off', cause: cutOff };
    // On Windows, a program that we end has an exit code. Anywhere, one may exit just before we end it.
    const isOurs = exitCode === null || exitCode === 1;
    if (isOurs && deadline.passed()) return { ending: 'timeout', cause: `it was still running after ${seconds} s` };
    if (isOurs && isStopped) return { ending: 'stopped' };
    return { ending: 'exit', cause: by ? `it was ended by ${by}` : undefined };
  }

  const done = ended.then((end): Observation => {
    deadline.clear();
    signal.throwIfAborted();
    const show = observer.showerOf(Object.values(texts));
    const list = (names: readonly string[]) =>
      [...new Set(names)].toSorted(byCodePoint).slice(0, MOST_LISTED).map(show);
    const { ending, cause } = endingOf(end);
    const hosts = sandbox.gateway.asked.slice(askedBefore);
    if (ending === 'timeout' && sandbox.gateway.wasDownloading) hosts.push('a registry, and ran out of time');
    const refused = sandbox.refusalIn(
      `${texts.stderr}\n${end.notStarted?.isMissing ? `${command.program}: not found` : ''}`,
    );
    return {
      input: show(texts.input),
      ending,
      exitCode: ending === 'exit' ? end.exitCode : null,
      cause: cause && show(cause),
      missing: end.notStarted?.isMissing ? { kind: 'program', name: show(command.program) } : undefined,
      stdout: show(texts.stdout),
      stderr: show(texts.stderr),
      milliseconds: end.milliseconds,
      written: list(listWritten()),
      network: hosts.length === 0 && end.triedOutside ? [UNNAMED_HOST] : list(hosts),
      triedClosedPort: end.triedClosedPort,
      left: end.left.toSorted(byCodePoint).map(show),
      refused: refused && truncate(show(refused), 300),
      exact: () => ({ stdout: texts.stdout, stderr: texts.stderr }),
    };
  });
  return {
    done,
    write(text) {
      texts.input += text;
      started.write(text);
    },
    stop() {
      isStopped = true;
      started.stop();
    },
  };
}

/** For code that Claude Code would refuse to start. */
export const notStarted = (cause: string, missing?: Observation['missing']): Observation => ({
  input: '',
  ending: 'not-started',
  exitCode: null,
  cause,
  missing,
  stdout: '',
  stderr: '',
  milliseconds: 0,
  written: [],
  network: [],
  triedClosedPort: false,
  left: [],
  exact: () => ({ stdout: '', stderr: '' }),
});
