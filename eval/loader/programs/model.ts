import type { GivenVariables, Launcher } from '../../core/host/variables.ts';
import type { Skipped } from '../../core/lint-report.ts';
import type { Data } from '../../source/data.ts';
import type { Behaviour } from '../../source/scripts/behaviour/behaviour.ts';
import type { InterpreterName, Language, Shebang } from '../../source/scripts/interpreters.ts';
import type { JavaScriptFacts } from '../../source/scripts/javascript.ts';
import type { OffsetProblem } from '../../source/scripts/outcome.ts';
import type { PythonFacts } from '../../source/scripts/python.ts';
import type { GuardedUse, ShellFacts } from '../../source/scripts/shell/facts.ts';
import type { ShownCommand, ShownWord } from '../../source/scripts/shown-commands.ts';
import type { SourceFile } from '../../source/source-file.ts';

/** What one plugin runs. */
export interface Programs {
  readonly commands: readonly Command[];
  readonly scripts: readonly Script[];
  /** Every file and package that a command or script names, where it is known without running anything. */
  readonly references: readonly FileReference[];
  readonly skipped: readonly Skipped[];
}

/** A command as it is declared. */
export interface CommandLine {
  readonly launcher: Launcher;
  /** `exec` is a program and its arguments. `task` is a script of package.json, which another command runs. */
  readonly form: 'shell' | 'exec' | 'powershell' | 'task';
  readonly file: SourceFile;
  /** In exec form, the program alone. */
  readonly text: string;
  /** The string that holds `text`; an inline command has none. */
  readonly data?: Data;
  /** The handler, server or monitor that declares it. */
  readonly owner?: Data;
  readonly inExample?: boolean;
  readonly given: GivenVariables;
  /** What the variables that name folders of the root stand for. */
  readonly folders: Readonly<Record<string, string>>;
  /** Turns an offset of its facts into one of `file`. */
  readonly offsetOf: (offset: number) => number;
}

export interface Command extends CommandLine {
  readonly facts?: ShellFacts;
  /** What a hook's command does, through all the scripts that it reaches. */
  readonly behaviour?: Behaviour;
  /** In exec form, the program's name is a whole command line. */
  readonly isLine?: boolean;
  /** Syntax errors, of the line or of code that it hands to an interpreter. */
  readonly problems: readonly OffsetProblem[];
}

/** A command in Markdown that runs a script of the plugin, or means to. */
export interface ScriptCall extends Pick<ShownCommand, 'offset' | 'written' | 'setting' | 'assigned'> {
  /** It is part of a `!` command, which the host runs by itself. */
  readonly isInline: boolean;
  /** The words before the script, such as `uv run`. */
  readonly runner: readonly string[];
  readonly interpreter?: InterpreterName;
  readonly script: NamedScript;
  readonly arguments: readonly ShownWord[];
}

export interface NamedScript {
  readonly word: ShownWord;
  /** The word's value, after any folder that `cd` went to. */
  readonly written: string;
  /**
   * Where the written path starts: at a `variable` of the host, at a `blank` such as `<skill>`, in a `fixed` place such
   * as `~/Code`, or in the working folder. A `shortened` path lacks some folders, and `bin` is a name on the PATH.
   */
  readonly start: 'variable' | 'blank' | 'fixed' | 'relative' | 'shortened' | 'bin';
  /** The file of the plugin that is meant. */
  readonly path: string;
  readonly exists: boolean;
  /** For `python -m`, the folder in which the module is found. */
  readonly moduleFolder?: string;
}

/**
 * `run`: a command reaches it. `tool`: it is in bin/, or the model is told to run it.
 * `candidate`: it is in a skill's scripts/, or its skill names it. `extra`: nothing says that it is ever run.
 */
export type Role = 'run' | 'tool' | 'candidate' | 'extra';

/** What rests on any other role is a guess. */
export const isSurelyRun = (role: Role): boolean => role === 'run' || role === 'tool';

/** One way in which a script is started or loaded. */
export interface Start {
  readonly access: 'execute' | 'interpret' | 'source' | 'import' | 'argument' | 'bin' | 'bundle' | 'module';
  /** What reads the script, when that is known. */
  readonly interpreter?: InterpreterName;
  /** The command from which it is reached. */
  readonly command?: CommandLine;
  /** The place of the word or import that leads to it. */
  readonly namedAt?: { readonly file: SourceFile; readonly offset: number };
  readonly guard?: GuardedUse['guard'];
}

export interface Script {
  readonly path: string;
  /** Undefined for a compiled program, and for a file that cannot be read. */
  readonly file?: SourceFile;
  readonly language?: Language;
  readonly shebang?: Shebang;
  readonly role: Role;
  readonly starts: readonly Start[];
  /** The documents and JSON files that run or bundle it, directly or through other scripts. */
  readonly reachedFrom: ReadonlySet<string>;
  readonly syntaxError?: OffsetProblem;
  readonly shell?: ShellFacts;
  readonly javascript?: JavaScriptFacts;
  readonly python?: PythonFacts;
  /** Some command runs chmod on it. */
  readonly getsRunBit?: boolean;
  /** Where it is recorded as having no run bit. */
  readonly lacksRunBit?: 'disk' | 'git';
  /** It has carriage returns, and not only because git added them to this checkout. */
  readonly crlf?: boolean;
}

export type MissReason =
  /**
   * `spelling` exists and differs in letter case. `instead` is a path that was probably meant. A module `mayBeInstalled`
   * as part of a package that has the name of the plugin's folder.
   */
  | {
      readonly kind: 'missing';
      readonly path: string;
      readonly spelling?: string;
      readonly instead?: string;
      readonly mayBeInstalled?: boolean;
    }
  | { readonly kind: 'folder'; readonly path: string }
  | { readonly kind: 'outside' }
  /** It is looked for in the user's project, though `path` in the plugin is meant. */
  | { readonly kind: 'relative'; readonly path: string }
  | { readonly kind: 'machine' }
  /** The variable stays in the path as text. */
  | { readonly kind: 'unexpanded'; readonly variable: string }
  | { readonly kind: 'package'; readonly cause: 'python' | 'no-manifest' | 'no-lockfile' | 'undeclared' }
  /** A relative import in a Python file that is run as a script. */
  | { readonly kind: 'no-package' };

/** Undefined when nothing can be said: the path is known only at run time, or is the user's. */
export type Target = { readonly kind: 'found'; readonly path: string } | MissReason | undefined;

export interface FileReference {
  readonly target: NonNullable<Target>;
  readonly access: 'run' | 'import' | 'read' | 'argument';
  readonly file: SourceFile;
  readonly offset: number;
  /** The path or module as written, without quotes. */
  readonly written: string;
  /** The names that an import takes from the file. */
  readonly members?: readonly string[];
  /** Python's path is not known, and this is a module of that name somewhere in the plugin. */
  readonly isGuess?: boolean;
  /** The command that names it; undefined when a script does. */
  readonly command?: CommandLine;
  /** That of the code that names it. */
  readonly role: Role;
  /** `caught`: an import whose failure is handled. `lazy`: one in a branch or a function. */
  readonly guard?: GuardedUse['guard'] | 'caught' | 'lazy';
  /** The code that names it is itself reached through code that catches a failure, or a build may supply it. */
  readonly optional?: boolean;
  /** Its packages come from somewhere that we cannot see. */
  readonly managed?: boolean;
  /** For a package of a tool: the plugin names it where a user or the model would see it. */
  readonly isNamed?: boolean;
  /** Some command writes, builds or installs it. */
  readonly madeLater?: boolean;
}
