import type { SyntaxNode } from 'unbash';
import type { OffsetProblem } from '../outcome.ts';
import type { Call, FileUse, Snippet } from './file-use.ts';
import { UNKNOWN, type Argument } from './values.ts';

type Expansion = Extract<SyntaxNode, { type: 'SimpleExpansion' | 'ParameterExpansion' }>;

export interface GuardedUse extends FileUse {
  /**
   * `prepared`: the code makes the file, or tests that it can be run. `tested`: it looks for the file first.
   * `fallback`: it carries on when the command fails. `built`: a build or install step comes first.
   */
  readonly guard?: 'prepared' | 'tested' | 'fallback' | 'built';
}

export interface VariableUse {
  readonly name: string;
  readonly text: string;
  readonly offset: number;
  /** Written so that it may be unset: either name in `${NAME:-$OTHER}`. */
  readonly optional: boolean;
  /** The code asks somewhere whether it is empty. */
  readonly tested?: boolean;
  /** Outside quotes, in a place where the shell splits the value at spaces. */
  readonly splits: boolean;
  /** Inside the text of `sh -c`, where the offset is that of the whole text. */
  readonly nested: boolean;
}

export interface Bashism {
  readonly construct: string;
  readonly offset: number;
  /** Set inside `sh -c`, where it fails whatever runs the outer code. */
  readonly underSh: boolean;
}

export interface ShellFacts {
  /** The words of each simple command, apart from those in the text of `sh -c`. */
  readonly commands: readonly (readonly Argument[])[];
  /** The offsets of the commands whose failure is that of the whole text. */
  readonly deciding: readonly number[];
  readonly uses: readonly GuardedUse[];
  /** Those that the code does not assign. */
  readonly variables: readonly VariableUse[];
  /** The names of those that it does. */
  readonly assigned: ReadonlySet<string>;
  readonly bashisms: readonly Bashism[];
  /** Under `set -u`, each expansion of an array that may be empty, with its name as `value`. */
  readonly emptyArrays: readonly Argument[];
  /** It refuses a first argument that is none of the words in its `case`. */
  readonly hasSubcommands: boolean;
  /** The names of the functions that it defines. */
  readonly functions: readonly string[];
  /** Expansions that the parser takes and no shell does, such as `${a.b}`. */
  readonly badExpansions: readonly OffsetProblem[];
  /** Code in other languages. */
  readonly snippets: readonly Snippet[];
  readonly tasks: readonly FileUse[];
  /** The files that it writes, or gives a run bit. */
  readonly made: readonly FileUse[];
  /** Whether it has a build or install step. */
  readonly builds: boolean;
  /** Whether it looks for a file before it uses one. */
  readonly testsFiles: boolean;
}

/** Gathers calls in the order in which they run, and tells which uses of a file are guarded by another. */
export class CallLog {
  readonly snippets: Snippet[] = [];
  readonly tasks: FileUse[] = [];
  readonly made: FileUse[] = [];
  builds = false;
  testsFiles = false;
  private readonly needed: { use: FileUse; guard: GuardedUse['guard'] }[] = [];
  private readonly guards = new Map<string, 'prepared' | 'tested'>();

  add({ uses, snippet, task, builds }: Call, hasFallback = false): void {
    for (const use of uses) {
      const path = use.path.endsWith('/') ? use.path.slice(0, -1) : use.path;
      if (use.access === 'write' || use.access === 'permit') this.made.push(use);
      if (use.access === 'permit') continue;
      this.testsFiles ||= use.access === 'test' && /^-[defrsx]$/.test(use.option ?? '') && use.value.includes('/');
      if (use.access === 'write' || (use.access === 'test' && use.option === '-x')) this.guards.set(path, 'prepared');
      else if (use.access === 'test') this.guards.set(path, this.guards.get(path) ?? 'tested');
      else
        this.needed.push({
          use,
          guard: this.builds && !/\.(sh|py)$/.test(path) ? 'built' : hasFallback ? 'fallback' : undefined,
        });
    }
    if (snippet) this.snippets.push(snippet);
    if (task) this.tasks.push(task);
    this.builds ||= Boolean(builds);
  }

  get uses(): GuardedUse[] {
    return this.needed.map(({ use, guard }) => {
      const found = this.guardOf(use.path) ?? guard;
      return found ? { ...use, guard: found } : use;
    });
  }

  /** A guard on a folder covers what is in it. */
  private guardOf(path: string): GuardedUse['guard'] {
    for (let end = Math.min(path.length, 1024); end > 0; end = path.lastIndexOf('/', end - 1)) {
      const guard = this.guards.get(path.slice(0, end));
      if (guard) return guard;
    }
    return undefined;
  }
}

/** Keeps the value of each variable so far, and the uses of those that come from outside. */
export class VariableLog {
  readonly values: Map<string, string>;
  readonly badExpansions: OffsetProblem[] = [];
  private readonly seen: VariableUse[] = [];
  readonly assigned = new Set<string>();
  private readonly tested = new Set<string>();

  constructor(known: Readonly<Record<string, string>>) {
    this.values = new Map(Object.entries(known));
  }

  get uses(): VariableUse[] {
    return this.seen
      .filter(({ name }) => !this.assigned.has(name))
      .map((use) => ({ ...use, tested: this.tested.has(use.name) }));
  }

  /** In a branch, a second value leaves either possible. */
  assign(name: string, value = UNKNOWN, inBranch = false): void {
    const doubtful = inBranch && this.values.has(name) && this.values.get(name) !== value;
    this.values.set(name, doubtful ? UNKNOWN : value);
    this.assigned.add(name);
  }

  /** Runs `read` with the parameters from $0 on, as a shell started with `-c` has them. */
  withParameters(parameters: readonly string[], read: () => void): void {
    const names = [...'0123456789'];
    const before = names.map((name) => this.values.get(name));
    const set = (values: readonly (string | undefined)[]) =>
      names.forEach((name, i) => this.values.set(name, values[i] ?? UNKNOWN));
    set(parameters);
    read();
    set(before);
  }

  noteExpansion(node: Expansion, { offset, optional, splits, nested }: Omit<VariableUse, 'name' | 'text'>): void {
    if (node.type === 'SimpleExpansion')
      this.seen.push({ name: node.text.slice(1), text: node.text, offset, optional, splits, nested });
    else {
      const { parameter: name, text, operation } = node;
      const operator = operation?.type === 'Default' ? operation.operator : '?';
      if (operator.endsWith('=')) this.assigned.add(name);
      if (operation?.type === 'Unknown') this.badExpansions.push({ offset, message: text });
      else this.seen.push({ name, text, offset, optional: optional || !operator.endsWith('?'), splits, nested });
    }
  }

  noteTest(operator: string | undefined, operand: string): void {
    const name = operator === '-n' || operator === '-z' ? /^"?\$\{?(\w+)/.exec(operand)?.[1] : undefined;
    if (name) this.tested.add(name);
  }
}
