import { createRequire } from 'node:module';
import { execPath } from 'node:process';
import type { Program } from 'oxc-parser';
import type { Environment } from '../../core/environment.ts';
import { bareEnvironment } from '../find-program.ts';
import { LineProcess } from './line-process.ts';
import { skipped, TOO_DEEP, type Outcome } from './outcome.ts';

export type ModuleFormat = 'module' | 'commonjs';

export interface Import {
  readonly specifier: string;
  readonly offset: number;
  readonly form: 'import' | 'require';
  /** In a `try`, a branch or a function, so that the script may run without it. */
  readonly optional: boolean;
  /** In a `try`, or followed by `catch`. */
  readonly caught: boolean;
  /** The names in the braces of an `import` statement. */
  readonly members?: readonly string[];
}

export interface JavaScriptFacts {
  readonly format: ModuleFormat;
  readonly imports: readonly Import[];
  /** The names that an ES module exports of its own, not those that it passes on. */
  readonly exports: readonly string[];
  /** Every name that an ES module exports. Undefined when it may have more, as by `export *`. */
  readonly offered?: readonly string[];
  /** Where TypeScript declares its first enum. */
  readonly enumOffset?: number;
  /** The first use of something that only the other format has. */
  readonly foreign?: { readonly name: string; readonly offset: number };
}

export interface Question {
  readonly wants: 'facts' | 'tree';
  readonly text: string;
  readonly format?: ModuleFormat;
}

const TIME_LIMIT_MS = 10_000;
const NOT_STARTED = skipped('syntax was not checked: the JavaScript parser did not start; install skillgate again');

/**
 * One process for all JavaScript, which runs javascript-process.ts. oxc is native code with no limit on nesting, so a
 * text can crash it, and must not take the run with it.
 */
export class JavaScriptParser {
  private current?: { readonly child: LineProcess; readonly greeting: Promise<string | undefined> };

  private closed = false;

  constructor(private readonly env: Environment) {}

  /** Without a `format`, takes the text as CommonJS unless it parses only as a module, as Node does. */
  parse(text: string, format?: ModuleFormat): Promise<Outcome<JavaScriptFacts>> {
    return this.ask({ wants: 'facts', text, format });
  }

  /** The whole tree of a text that parses. */
  async tree(text: string): Promise<Program | undefined> {
    const answer = await this.ask<{ node?: Program }>({ wants: 'tree', text });
    return 'node' in answer ? answer.node : undefined;
  }

  close(): void {
    this.closed = true;
    this.current?.child.end();
  }

  private async ask<Answer>(question: Question): Promise<Answer | typeof TOO_DEEP> {
    if (this.closed) return NOT_STARTED;
    const current = (this.current ??= this.start());
    const line = await current.child.ask(JSON.stringify(question));
    if (line !== undefined) return JSON.parse(line) as Answer;
    if ((await current.greeting) === undefined) return NOT_STARTED;
    // The first text with no answer ended the process. Those that waited behind it go to a new one.
    if (this.current !== current) return this.ask(question);
    this.current = undefined;
    return TOO_DEEP;
  }

  private start() {
    const program = createRequire(import.meta.url).resolve('#javascript-process');
    // Each of Node's threads would keep the memory of its own last parse.
    const env = { ...bareEnvironment(this.env), UV_THREADPOOL_SIZE: '1' };
    const child = new LineProcess(execPath, [program], env, TIME_LIMIT_MS);
    return { child, greeting: child.ask() };
  }
}
