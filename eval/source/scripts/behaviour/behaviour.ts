// What a command does, as far as it can be told without running it.
import type { SourceFile } from '../../source-file.ts';
import type { Ending, Scalar, Stream } from './code.ts';

export interface Place {
  readonly file: SourceFile;
  readonly offset: number;
}

export interface Behaviour {
  /** The fields that it reads of the JSON on standard input, as `['tool_input', 'command']`. */
  readonly reads: readonly { readonly path: readonly string[]; readonly place: Place }[];
  /** Whether it looks at standard input at all. */
  readonly readsInput: boolean;
  /** The environment variables that its JavaScript and Python read. */
  readonly variables: readonly { readonly name: string; readonly place: Place }[];
  /** The keys to which it gives a value, in the environment or in any object. */
  readonly assigned: ReadonlySet<string>;
  readonly outputs: readonly Output[];
  readonly exits: readonly Exit[];
  readonly calls: readonly Call[];
  /** The strings and keys that its code has, comments aside. */
  readonly strings: ReadonlySet<string>;
  /** The files whose code was followed. */
  readonly files: ReadonlySet<SourceFile>;
  /** False when the code was too long to follow to its end. */
  readonly isComplete: boolean;
}

export interface Call {
  /** A program by its name, a library function by its dotted name, another method as `.name`, and `>` for output to a file. */
  readonly name: string;
  /** A program's arguments, or the strings that a library function's first argument is or holds. */
  readonly strings: readonly string[];
  readonly place: Place;
  /** Its failure is caught. */
  readonly isCaught: boolean;
}

/** A string has UNKNOWN for each part that is not known. Undefined is a value of which nothing is known. */
export type Printed = Scalar | PrintedObject | undefined;

export interface PrintedObject {
  /** Each with all that it may be. */
  readonly fields: ReadonlyMap<string, readonly Printed[]>;
  /** It may have fields that we did not see. */
  readonly isOpen: boolean;
  readonly place: Place;
}

/** A point on one way through the code. */
export interface Moment {
  readonly place: Place;
  /** What led here: a test of the tool call or prompt, or a caught error. */
  readonly cause?: 'request' | 'error';
  /** What has surely been printed by now, the latest last. */
  readonly printed: readonly Output[];
}

export interface Output extends Moment {
  readonly stream: Stream;
  readonly value: Printed;
  /** An object that is printed in the language's own notation, which is not JSON. */
  readonly isRawObject?: boolean;
}

export interface Exit extends Moment {
  /** Undefined when it is known only at run time. */
  readonly code?: number;
  readonly ending: Ending;
}
