import type { OffsetProblem } from '../outcome.ts';
import type { Call, FileUse, Snippet } from './file-use.ts';
import type { Argument } from './values.ts';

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
  readonly uses: readonly GuardedUse[];
  /** Those that the code does not assign. */
  readonly variables: readonly VariableUse[];
  readonly bashisms: readonly Bashism[];
  /** Expansions that the parser takes and no shell does, such as `${a.b}`. */
  readonly badExpansions: readonly OffsetProblem[];
  /** Code in other languages. */
  readonly snippets: readonly Snippet[];
  readonly tasks: readonly FileUse[];
  /** The files that it writes, or gives a run bit. */
  readonly made: readonly FileUse[];
  /** Whether it has a build or install step. */
  readonly builds: boolean;
}

/** Gathers calls in the order in which they run, and tells which uses of a file are guarded by another. */
export class CallLog {
  readonly snippets: Snippet[] = [];
  readonly tasks: FileUse[] = [];
  readonly made: FileUse[] = [];
  builds = false;
  private readonly needed: GuardedUse[] = [];
  private readonly guards = new Map<string, 'prepared' | 'tested'>();

  add({ uses, snippet, task, builds }: Call, hasFallback = false): void {
    for (const use of uses) {
      const path = use.path.replace(/\/$/, '');
      if (use.access === 'write' || use.access === 'permit') this.made.push(use);
      if (use.access === 'permit') continue;
      if (use.access === 'write' || (use.access === 'test' && use.option === '-x')) this.guards.set(path, 'prepared');
      else if (use.access === 'test') this.guards.set(path, this.guards.get(path) ?? 'tested');
      else
        this.needed.push({
          ...use,
          guard: this.builds && !/\.(sh|py)$/.test(path) ? 'built' : hasFallback ? 'fallback' : undefined,
        });
    }
    if (snippet) this.snippets.push(snippet);
    if (task) this.tasks.push(task);
    this.builds ||= Boolean(builds);
  }

  get uses(): GuardedUse[] {
    return this.needed.map((use) => ({ ...use, guard: this.guardOf(use.path) ?? use.guard }));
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
