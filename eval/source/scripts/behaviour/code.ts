// The small language into which shell, jq, Python and JavaScript are translated, so that one tracer reads them all.
// It keeps where values go and drops the rest: a loop is a branch, and a list is its items.

export type Scalar = string | number | boolean | null;

export type Operation =
  /** Any one of the operands. */
  | 'either'
  /** The first operand that has a value. */
  | 'first'
  /** Something worked out from the operands, such as a comparison. */
  | 'derive'
  /** The operands are run, and the result says nothing about them. */
  | 'unknown'
  | 'not'
  | 'join'
  /** An item of the operand. */
  | 'each'
  /** Whether the first operand is in the second. */
  | 'in'
  /** A program, its input, and an object of its variables. */
  | 'jq'
  | 'stdin'
  | 'print'
  | 'exit'
  | 'throw'
  | 'return'
  /** `break` or `continue`. */
  | 'jump';

/** What becomes of a program's exit code: it is the caller's, is turned into success, or we cannot tell. */
export type Ending = 'passed' | 'dropped' | 'unknown';

export type Code =
  | { readonly kind: 'literal'; readonly value: Scalar; readonly offset: number }
  /** A function's arguments have the names `1`, `2` and so on, and `=name` when given by name. */
  | { readonly kind: 'name'; readonly name: string }
  | { readonly kind: 'member'; readonly of: Code; readonly key: Code }
  /** An entry with no key spreads another object. */
  | { readonly kind: 'object'; readonly entries: readonly Entry[]; readonly offset: number }
  | { readonly kind: 'assign'; readonly target: Code; readonly value: Code; readonly declares: boolean }
  | { readonly kind: 'function'; readonly body: Code }
  | {
      readonly kind: 'call';
      readonly callee: Code;
      readonly args: readonly Code[];
      readonly named?: readonly (readonly [string, Code])[];
      readonly offset: number;
    }
  | { readonly kind: 'operation'; readonly name: Operation; readonly args: readonly Code[]; readonly offset: number }
  | { readonly kind: 'steps'; readonly steps: readonly Code[] }
  /** A branch that is left out has the value of the test, as in `a || b`. */
  | { readonly kind: 'if'; readonly test: Code; readonly yes?: Code; readonly no?: Code }
  | { readonly kind: 'try'; readonly body: Code; readonly handler: Code }
  /** Runs only in a script that was started, and not imported. */
  | { readonly kind: 'main'; readonly body: Code }
  | { readonly kind: 'import'; readonly module: string; readonly offset: number }
  /** A command of the shell. A `source`d script shares the caller's variables. */
  | {
      readonly kind: 'run';
      readonly words: readonly { readonly code: Code; readonly offset: number }[];
      readonly readsInput: boolean;
      readonly ending: Ending;
    }
  /** With `capture`, its value is what the body prints. */
  | { readonly kind: 'redirect'; readonly body: Code; readonly stdin?: Code; readonly stdout?: Stream | 'capture' };

export type Stream = 'stdout' | 'stderr' | 'file' | 'nowhere';

export interface Entry {
  readonly key?: Code;
  readonly value: Code;
}

export const literal = (value: Scalar, offset: number): Code => ({ kind: 'literal', value, offset });

export const nameOf = (name: string): Code => ({ kind: 'name', name });

export const member = (of: Code, key: string, offset: number): Code => ({
  kind: 'member',
  of,
  key: literal(key, offset),
});

export const assign = (target: Code, value: Code, declares = true): Code => ({
  kind: 'assign',
  target,
  value,
  declares,
});

export const operation = (name: Operation, args: readonly Code[] = [], offset = 0): Code => ({
  kind: 'operation',
  name,
  args,
  offset,
});

export const steps = (all: readonly Code[]): Code => ({ kind: 'steps', steps: all });

export const UNKNOWN_CODE = operation('unknown');

/** Code that may run any number of times. */
export const loop = (body: Code): Code => ({ kind: 'if', test: UNKNOWN_CODE, yes: body });

/** Comparing with nothing only asks whether a value is there. */
export function comparison(operands: readonly Code[]): Code {
  const has = (...values: Scalar[]) => operands.some((each) => each.kind === 'literal' && values.includes(each.value));
  if (has('', null, 'null')) return operation('unknown', operands);
  return has(0) ? operation('not', [operation('either', operands)]) : operation('derive', operands);
}

export type CodeOf<Kind extends Code['kind']> = Extract<Code, { kind: Kind }>;
