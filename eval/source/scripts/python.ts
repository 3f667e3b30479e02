import type { Environment } from '../../core/environment.ts';
import { bareEnvironment, findPrograms, isShim } from '../find-program.ts';
import { lineStarts } from '../location.ts';
import { sourceOf } from '../source-file.ts';
import type { PythonNode } from './behaviour/from-python.ts';
import { LineProcess } from './line-process.ts';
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
  /** Every global, attribute and module that its code names. */
  readonly names: readonly string[];
  /** Its string constants that are single words. */
  readonly strings: readonly string[];
  /** The names that it binds at its top level. Undefined when it may bind others, as by `import *`. */
  readonly globals?: readonly string[];
  /** The first use of each name that nothing binds. */
  readonly unbound: readonly { readonly name: string; readonly offset: number }[];
}

interface Greeting {
  readonly major: number;
  readonly minor: number;
  readonly standard: readonly string[];
}

type Reply =
  | (Omit<PythonFacts, 'imports' | 'unbound'> & {
      readonly imports: readonly (Omit<PythonImport, 'offset' | 'standard'> & { readonly line: number })[];
      readonly unbound: readonly { readonly name: string; readonly line: number }[];
    })
  | { readonly error: string; readonly line: number; readonly column: number }
  | Record<never, never>;

const COMMANDS = [['python3'], ['python'], ['py', '-3']] as const;
const OLDEST_MINOR = 8;
const MOST_CHARACTERS = 512 * 1024;
const TIME_LIMIT_MS = 10_000;
/** Modules that some versions or systems have and others lack. */
const SOMETIMES_STANDARD =
  /^(tomllib|zoneinfo|graphlib|annotationlib|compression|profiling|distutils|imp|cgi|msvcrt|winreg|winsound|__main__)$/;

/** Parses with the first Python on the PATH. When that is a shim, which is slow to start, it sees only the files that a later one does not pass. */
export class PythonParser {
  private readonly usual: PythonProcess;
  private readonly quick?: PythonProcess;

  /** No Python that lies in `root` is used. */
  constructor(env: Environment, root: string, timeLimit = TIME_LIMIT_MS) {
    function* open(wanted: (program: string) => boolean): Generator<LineProcess, undefined> {
      for (const [name, ...options] of COMMANDS) {
        for (const program of findPrograms(name, env, root)) {
          const args = [...options, '-I', '-S', '-B', '-W', 'ignore', '-c', PYTHON_PROGRAM];
          if (wanted(program)) yield new LineProcess(program, args, bareEnvironment(env), timeLimit);
        }
      }
    }
    const [first] = findPrograms('python3', env, root);
    this.usual = new PythonProcess(open(() => true));
    if (first !== undefined && isShim(first)) this.quick = new PythonProcess(open((program) => !isShim(program)));
  }

  /** Starts Python ahead of the first file. */
  start(): void {
    if (!this.quick?.start()) this.usual.start();
  }

  async parse(text: string): Promise<Outcome<PythonFacts>> {
    if (text.length > MOST_CHARACTERS) return TOO_LONG;
    const outcome = this.quick && (await this.quick.parse(text));
    return outcome?.status === 'parsed' ? outcome : this.usual.parse(text);
  }

  /** The whole tree of a text that parses. */
  async tree(text: string): Promise<PythonNode | undefined> {
    return (this.quick && (await this.quick.tree(text))) ?? this.usual.tree(text);
  }

  close(): void {
    this.quick?.close();
    this.usual.close();
  }
}

/** One process for all files, started by the first of them and sent each without waiting. */
class PythonProcess {
  private current?: {
    readonly child: LineProcess;
    readonly greeting: Promise<Greeting | undefined>;
    lastText?: string;
  };

  constructor(private readonly candidates: Iterator<LineProcess, undefined>) {}

  /** False when no candidate is left. */
  start(): boolean {
    this.current ??= this.startNext();
    return this.current !== undefined;
  }

  async parse(text: string): Promise<Outcome<PythonFacts>> {
    const answer = await this.ask('I', text);
    if (!answer)
      return skipped(`Python syntax was not checked: there is no Python 3.${OLDEST_MINOR} or later on the PATH`);
    if (!answer.line) return skipped('Python syntax was not checked: Python stopped or took too long');
    return readReply(text, JSON.parse(answer.line) as Reply, answer.greeting);
  }

  async tree(text: string): Promise<PythonNode | undefined> {
    const line = (await this.ask('T', text))?.line;
    return line?.startsWith('{"_"') ? (JSON.parse(line) as PythonNode) : undefined;
  }

  close(): void {
    this.current?.child.end();
  }

  /** Undefined when no candidate is a Python that we can use. */
  private async ask(kind: 'I' | 'T', text: string): Promise<{ greeting: Greeting; line?: string } | undefined> {
    this.start();
    const python = this.current;
    if (!python) return undefined;
    const question = text === python.lastText ? kind : kind + JSON.stringify(text);
    python.lastText = text;
    const [greeting, line] = await Promise.all([python.greeting, python.child.ask(question)]);
    if (greeting) return { greeting, line };
    // An old Python, or a placeholder such as the one that Windows ships.
    python.child.end();
    if (this.current === python) this.current = undefined;
    return this.ask(kind, text);
  }

  private startNext(): PythonProcess['current'] {
    const child = this.candidates.next().value;
    const greet = (line = '') => {
      const greeting = line.startsWith('{"') ? (JSON.parse(line) as Greeting) : undefined;
      return greeting?.major === 3 && greeting.minor >= OLDEST_MINOR ? greeting : undefined;
    };
    return child && { child, greeting: child.ask().then(greet) };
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
    const unbound = reply.unbound.map(({ name, line }) => {
      const column = text.slice(startOf(line), startOf(line + 1)).search(new RegExp(`(?<![\\w.])${name}(?!\\w)`));
      return { name, offset: startOf(line) + Math.max(0, column) };
    });
    return { ...reply, status: 'parsed', imports, unbound };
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
