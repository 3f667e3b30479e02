import type { SourceFile } from '../../source-file.ts';
import type { Behaviour, Call, Exit, Moment, Output, Place } from './behaviour.ts';
import type { Code, Ending, Stream } from './code.ts';
import {
  isVerdict,
  printedOf,
  STDIN,
  union,
  UNKNOWN_VALUE,
  type Scope,
  type Unit,
  type Value,
  type Values,
} from './values.ts';

/** Where the tracer is. Each branch, call and redirection has its own. */
export interface State {
  readonly unit: Unit;
  readonly scope: Scope;
  readonly stdin: Values;
  /** A list gathers what is printed. */
  readonly stdout: Stream | Values[];
  readonly ending: Ending;
  readonly isImported: boolean;
  /** An error here is caught. */
  readonly isCaught: boolean;
  readonly returned: Values[];
  readonly way: Way;
}

/** One way through the code. */
interface Way {
  cause?: Moment['cause'];
  printed: readonly Output[];
  left?: 'exit' | 'return' | 'jump';
  /** What the variables that were set on this way held before it. */
  readonly replaced: Map<Map<string, Values>, Map<string, Values>>;
}

// Copies are made field by field. A spread gives each copy a shape of its own, which doubles the tracer's time.

export const changed = (state: State, to: Partial<State>): State => ({
  unit: to.unit ?? state.unit,
  scope: to.scope ?? state.scope,
  stdin: to.stdin ?? state.stdin,
  stdout: to.stdout ?? state.stdout,
  ending: to.ending ?? state.ending,
  isImported: to.isImported ?? state.isImported,
  isCaught: to.isCaught ?? state.isCaught,
  returned: to.returned ?? state.returned,
  way: to.way ?? state.way,
});

export const copyOf = (way: Way, replaced = way.replaced): Way => ({
  cause: way.cause,
  printed: way.printed,
  left: way.left,
  replaced,
});

/** Calls multiply, so the work needs a limit. */
const MOST_STEPS = 300_000;
const MOST_REMEMBERED = 8;

export class TooLong extends Error {}

/** Gathers the facts of one command, and keeps the ways through its code apart. */
export class Trace {
  readonly reads: Behaviour['reads'][number][] = [];
  readsInput = false;
  readonly variables: Behaviour['variables'][number][] = [];
  readonly assigned = new Set<string>();
  readonly outputs: Output[] = [];
  readonly exits: Exit[] = [];
  readonly calls: Call[] = [];
  readonly strings = new Set<string>();
  readonly files = new Set<SourceFile>();
  readonly modules = new Map<Unit, Scope>();
  /** The functions and scripts that are running, so that recursion ends. */
  readonly running = new Set<Code>();
  /** The fields that the code itself adds to the parsed input. */
  readonly written = new Set<string>();
  /** The functions that were seen to read, print and give nothing. */
  readonly idle = new Set<Code>();
  private printed = 0;
  private steps = 0;

  constructor(private readonly evaluator: (code: Code, state: State, trace: Trace) => Values) {}

  static start(unit: Unit): State {
    const way = { cause: undefined, printed: [], left: undefined, replaced: new Map() };
    const scope = { variables: new Map() };
    return {
      unit,
      scope,
      stdin: [STDIN],
      stdout: 'stdout',
      ending: 'passed',
      isImported: false,
      isCaught: false,
      returned: [],
      way,
    };
  }

  evaluate(code: Code, state: State): Values {
    if (++this.steps > MOST_STEPS) throw new TooLong();
    return this.evaluator(code, state, this);
  }

  evaluateEach(codes: readonly Code[], state: State): Values[] {
    return codes.map((code) => this.evaluate(code, state));
  }

  /** Grows with each read, print and exit. */
  get count(): number {
    return this.reads.length + this.printed + this.exits.length;
  }

  input({ stdin }: State): Values {
    this.readsInput ||= stdin.includes(STDIN);
    return stdin;
  }

  readVariable(name: Value | undefined): void {
    if (name?.kind === 'literal' && typeof name.value === 'string')
      this.variables.push({ name: name.value, place: name.place });
  }

  call(name: string, state: State, offset = 0, first: Values = []): void {
    const strings: string[] = [];
    first.forEach((value) => value.kind === 'literal' && typeof value.value === 'string' && strings.push(value.value));
    this.calls.push({ name, strings, place: state.unit.placeOf(offset), isCaught: state.isCaught });
  }

  print(values: Values, stream: Stream, offset: number, state: State): void {
    if (stream !== 'file') this.printed++;
    const target = stream === 'stdout' ? state.stdout : stream;
    if (typeof target !== 'string') return void target.push(values);
    if (target === 'file' || target === 'nowhere') return;
    const moment = momentOf(state, offset);
    const outputs = values.map((value) => ({
      ...moment,
      stream: target,
      value: printedOf(value),
      isRawObject: value.kind === 'object',
    }));
    this.outputs.push(...outputs);
    state.way.printed = [...state.way.printed, ...outputs].slice(-MOST_REMEMBERED);
  }

  /** A code that was picked earlier, as by `return 1`, counts from there. */
  exit(values: Values, offset: number, state: State): void {
    for (const value of values) {
      const code = value.kind === 'literal' && typeof value.value === 'number' ? value.value : undefined;
      const moment = (value.kind === 'literal' && value.origin) || momentOf(state, offset);
      this.exits.push({ ...moment, code, ending: state.ending });
    }
  }
}

const momentOf = ({ unit, way }: State, offset: number): Moment => ({
  place: unit.placeOf(offset),
  cause: way.cause,
  printed: way.printed,
});

/** Notes on each constant the way on which it was picked. */
export function picked(values: Values, state: State, place?: Place): Values {
  const { cause, printed } = state.way;
  if (!place && !cause) return values;
  return values.map((each) => {
    if (each.kind !== 'literal' || each.origin) return each;
    const origin = { place: place ?? each.place, cause, printed };
    return {
      kind: 'literal',
      value: each.value,
      place: each.place,
      isChosen: each.isChosen || cause === 'request',
      origin,
    };
  });
}

export function setEntry(entries: Map<string, Values>, name: string, values: Values, { way }: State): void {
  let before = way.replaced.get(entries);
  if (!before) way.replaced.set(entries, (before = new Map()));
  if (!before.has(name)) before.set(name, entries.get(name) ?? []);
  entries.set(name, values);
}

/** Runs code that may not run. Afterwards, what it set may have either value. Gives how it left, if it did. */
export function inBranch(state: State, cause: Moment['cause'], run: (inner: State) => void): Way['left'] {
  const way: Way = {
    cause: state.way.cause === 'error' ? 'error' : cause,
    printed: state.way.printed,
    left: undefined,
    replaced: new Map(),
  };
  run(changed(state, { way }));
  way.replaced.forEach((names, entries) =>
    names.forEach((before, name) => {
      const after = entries.get(name) ?? [];
      entries.set(name, before);
      if (way.left !== 'exit') setEntry(entries, name, union([before, after]), state);
    }),
  );
  return way.left;
}

export const causeOf = (test: Values): Moment['cause'] => (test.some(isVerdict) ? 'request' : undefined);

/** Runs a function or another script, whose `return` or `exit` does not end the caller's way. */
export function nested(trace: Trace, code: Code, state: State, run: () => Values): Values {
  if (trace.running.has(code)) return [UNKNOWN_VALUE];
  const { way } = state;
  const { cause } = way;
  trace.running.add(code);
  const values = run();
  trace.running.delete(code);
  way.cause = cause;
  return values;
}
