import type { Environment } from '../../core/environment.ts';
import { bareEnvironment, findPrograms } from '../find-program.ts';
import { lineStarts } from '../location.ts';
import { sourceOf } from '../source-file.ts';
import { Dialogue } from './dialogue.ts';
import { invalid, MOST_IMPORTS, skipped, TOO_DEEP, TOO_LONG, type Outcome } from './outcome.ts';
import { PYTHON_PROGRAM } from './python-program.ts';
import { mayBeNewerSyntax } from './python-versions.ts';

export interface PythonImport {
  /** With its leading dots. */
  readonly module: string;
  /** The names after `from module import`. */
  readonly members: readonly string[];
  readonly offset: number;
  /** Not at the top level, so that the script may run without it. */
  readonly optional: boolean;
  /** In a `try`, or only for type checkers. */
  readonly caught: boolean;
  /** Whether it is in the standard library. */
  readonly standard: boolean;
}

export interface PythonFacts {
  readonly imports: readonly PythonImport[];
}

interface Greeting {
  readonly major: number;
  readonly minor: number;
  readonly standard: readonly string[];
}

type Reply =
  | { readonly imports: readonly (Omit<PythonImport, 'offset' | 'standard'> & { readonly line: number })[] }
  | { readonly error: string; readonly line: number; readonly column: number }
  | Record<never, never>;

const COMMANDS = [['python3'], ['python'], ['py', '-3']] as const;
const OLDEST_MINOR = 8;
const MOST_CHARACTERS = 512 * 1024;
const TIME_LIMIT_MS = 10_000;
/** Modules that some versions or systems have and others lack. */
const SOMETIMES_STANDARD =
  /^(tomllib|zoneinfo|graphlib|annotationlib|compression|profiling|distutils|imp|cgi|msvcrt|winreg|winsound|__main__)$/;

/** One Python process for all files, started by the first of them and sent each without waiting. */
export class PythonParser {
  private readonly candidates: Iterator<Dialogue, undefined>;
  private current?: { readonly dialogue: Dialogue; readonly greeting: Promise<Greeting | undefined> };

  /** No Python that lies in one of the `distrusted` folders is used. */
  constructor(env: Environment, distrusted: readonly string[], timeLimit = TIME_LIMIT_MS) {
    this.candidates = (function* () {
      for (const [name, ...options] of COMMANDS) {
        for (const program of findPrograms(name, env, distrusted)) {
          const args = [...options, '-I', '-S', '-B', '-W', 'ignore', '-c', PYTHON_PROGRAM];
          yield new Dialogue(program, args, bareEnvironment(env), timeLimit);
        }
      }
      return undefined;
    })();
  }

  /** Starts Python ahead of the first file. */
  start(): void {
    this.current ??= this.startNext();
  }

  async parse(text: string): Promise<Outcome<PythonFacts>> {
    if (text.length > MOST_CHARACTERS) return TOO_LONG;
    this.start();
    const python = this.current;
    if (!python)
      return skipped(`Python syntax was not checked: there is no Python 3.${OLDEST_MINOR} or later on the PATH`);
    const [greeting, line] = await Promise.all([python.greeting, python.dialogue.ask(JSON.stringify(text))]);
    if (greeting && line) return readReply(text, JSON.parse(line) as Reply, greeting);
    if (greeting) return skipped('Python syntax was not checked: Python stopped or took too long');
    // An old Python, or a placeholder such as the one that Windows ships.
    python.dialogue.end();
    if (this.current === python) this.current = undefined;
    return this.parse(text);
  }

  close(): void {
    this.current?.dialogue.end();
  }

  private startNext(): PythonParser['current'] {
    const dialogue = this.candidates.next().value;
    const greet = (line = '') => {
      const greeting = line.startsWith('{"') ? (JSON.parse(line) as Greeting) : undefined;
      return greeting?.major === 3 && greeting.minor >= OLDEST_MINOR ? greeting : undefined;
    };
    return dialogue && { dialogue, greeting: dialogue.ask().then(greet) };
  }
}

function readReply(text: string, reply: Reply, { minor, standard }: Greeting): Outcome<PythonFacts> {
  const starts = lineStarts(sourceOf('', text));
  const startOf = (line: number) => starts[line - 1] ?? text.length;
  if ('imports' in reply) {
    if (reply.imports.length > MOST_IMPORTS) return TOO_LONG;
    const imports = reply.imports.map(({ line, ...found }) => {
      const [top = ''] = found.module.split('.');
      const indent = Math.max(0, text.slice(startOf(line), startOf(line) + 200).search(/\S/));
      const known = standard.includes(top) || SOMETIMES_STANDARD.test(top);
      return { ...found, offset: startOf(line) + indent, standard: known };
    });
    return { status: 'parsed', imports };
  }
  if (!('error' in reply) || /^too many (nested|levels)|too complex/.test(reply.error)) return TOO_DEEP;
  const start = startOf(reply.line);
  if (mayBeNewerSyntax(text, start, reply.error, minor)) {
    return skipped(
      `Python syntax was not checked: line ${reply.line} may need a later Python than the 3.${minor} here`,
    );
  }
  // Python counts columns in code points.
  const before = Array.from(text.slice(start, startOf(reply.line + 1))).slice(0, Math.max(0, reply.column - 1));
  return invalid(start + before.join('').replace(/\n$/, '').length, reply.error);
}
