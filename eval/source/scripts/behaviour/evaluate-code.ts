// Follows translated code from a command through every function and script that it reaches. Nothing is run.
import type { Behaviour, Place } from './behaviour.ts';
import type { Code, CodeOf } from './code.ts';
import { callValues, memberOf } from './evaluate-call.ts';
import { load, start } from './evaluate-script.ts';
import { fromJq } from './from-jq.ts';
import { causeOf, changed, copyOf, inBranch, picked, setEntry, TooLong, Trace, type State } from './trace.ts';
import {
  ANYTHING,
  derive,
  deriveAll,
  isVerdict,
  itemsOf,
  join,
  parseJson,
  scopeOf,
  soleText,
  union,
  UNKNOWN_VALUE,
  type ObjectValue,
  type Scope,
  type Unit,
  type Value,
  type Values,
} from './values.ts';

/** The name of an argument starts with a digit or `=`. */
const isArgument = (name: string): boolean => (name >= '0' && name < ':') || name[0] === '=';

export function behaviourOf(unit: Unit): Behaviour {
  const trace = new Trace(evaluate);
  let isComplete = true;
  try {
    trace.files.add(unit.placeOf(0).file);
    trace.evaluate(unit.code, Trace.start(unit));
  } catch (error) {
    if (!(error instanceof TooLong || error instanceof RangeError)) throw error;
    isComplete = false;
  }
  const { reads, readsInput, variables, assigned, outputs, exits, calls, strings, files } = trace;
  return { reads, readsInput, variables, assigned, outputs, exits, calls, strings, files, isComplete };
}

/** This runs for every step, so it makes no closure and leaves longer cases to functions of their own. */
function evaluate(code: Code, state: State, trace: Trace): Values {
  switch (code.kind) {
    case 'name':
      if (isArgument(code.name)) return state.scope.variables.get(code.name) ?? [];
      return scopeOf(code.name, state.scope)?.variables.get(code.name) ?? [{ kind: 'global', name: code.name }];
    case 'literal':
      if (typeof code.value === 'string') trace.strings.add(code.value);
      return [{ kind: 'literal', value: code.value, place: state.unit.placeOf(code.offset) }];
    case 'member':
      return memberOf(trace.evaluate(code.of, state), trace.evaluate(code.key, state), state, trace);
    case 'object':
      return [objectOf(code, state, trace)];
    case 'assign':
      return assign(code, state, trace);
    case 'function':
      return [{ kind: 'function', body: code.body, scope: state.scope, unit: state.unit }];
    case 'call':
      return callValues(code, state, trace);
    case 'operation':
      return operate(code, trace.evaluateEach(code.args, state), state, trace);
    case 'steps':
      return runSteps(code, state, trace);
    case 'if':
      return choose(code, state, trace);
    case 'try':
      return attempt(code, state, trace);
    case 'main':
      return state.isImported ? ANYTHING : trace.evaluate(code.body, state);
    case 'import':
      return load(code, state, trace);
    case 'run':
      return start(code, state, trace);
    case 'redirect':
      return redirect(code, state, trace);
  }
}

const runSteps = ({ steps }: CodeOf<'steps'>, state: State, trace: Trace): Values =>
  steps.reduce<Values>((_, step) => (state.way.left ? [] : trace.evaluate(step, state)), []);

function attempt({ body, handler }: CodeOf<'try'>, state: State, trace: Trace): Values {
  const before = changed(state, { way: copyOf(state.way) });
  trace.evaluate(body, changed(state, { isCaught: true }));
  // The handler goes on from before the body's `return` or `exit`.
  const goesOn = !inBranch(before, 'error', (inner) => trace.evaluate(handler, inner));
  if (goesOn && state.way.left) Object.assign(state.way, { left: undefined, printed: before.way.printed });
  return ANYTHING;
}

const outermost = (scope: Scope): Scope => (scope.outer ? outermost(scope.outer) : scope);

function assign({ target, value, declares }: CodeOf<'assign'>, state: State, trace: Trace): Values {
  const values = picked(trace.evaluate(value, state), state);
  if (target.kind === 'name') {
    const scope = declares ? state.scope : (scopeOf(target.name, state.scope) ?? outermost(state.scope));
    setEntry(scope.variables, target.name, values, state);
  } else if (target.kind === 'member') {
    const key = soleText(trace.evaluate(target.key, state));
    if (key !== undefined) trace.assigned.add(key);
    for (const owner of trace.evaluate(target.of, state)) {
      if (owner.kind === 'global' && key === 'exitCode')
        trace.exit(values, target.key.kind === 'literal' ? target.key.offset : 0, state);
      else if (owner.kind === 'input' && key !== undefined) trace.written.add([...owner.path, key].join('.'));
      else if (owner.kind === 'object' && key === undefined) owner.isOpen = true;
      else if (owner.kind === 'object' && key !== undefined)
        setEntry(owner.entries, key, asEntry(values, value), state);
    }
  }
  return values;
}

function objectOf({ entries, offset }: CodeOf<'object'>, state: State, trace: Trace): ObjectValue {
  const object: ObjectValue = { kind: 'object', entries: new Map(), place: state.unit.placeOf(offset), isOpen: false };
  for (const entry of entries) {
    const key = entry.key && soleText(trace.evaluate(entry.key, state));
    const values = asEntry(trace.evaluate(entry.value, state), entry.value);
    if (key !== undefined) trace.assigned.add(key);
    if (key !== undefined) object.entries.set(key, values);
    else for (const value of values) spread(entry.key ? UNKNOWN_VALUE : value, object);
  }
  return object;
}

/** A variable that is null is most likely tested before it is stored, and the tracer takes both sides of each test. */
const asEntry = (values: Values, code: Code): Values =>
  code.kind === 'literal'
    ? values
    : values.map((value) => (value.kind === 'literal' && value.value === null ? UNKNOWN_VALUE : value));

function spread(from: Value, into: ObjectValue): void {
  into.isOpen ||= from.kind !== 'object' || from.isOpen;
  for (const [key, values] of from.kind === 'object' ? from.entries : [])
    into.entries.set(key, union([into.entries.get(key) ?? [], values]));
}

function choose({ test, yes, no }: CodeOf<'if'>, state: State, trace: Trace): Values {
  const { printed } = state.way;
  const tested = trace.evaluate(test, state);
  const cause = causeOf(tested);
  const results: Values[] = [];
  const left = [yes, no].map((branch) => {
    if (!branch) return void results.push(tested);
    return inBranch(state, cause, (inner) => {
      // In `a || b`, `b` prints in place of `a`.
      if (!yes) inner.way.printed = printed;
      results.push(picked(trace.evaluate(branch, inner), inner));
    });
  });
  if (left.every(Boolean)) state.way.left = left.find((each) => each !== 'exit') ?? 'exit';
  // What follows `if (harmless) exit` is the other answer to that test.
  else if (left.some(Boolean) && cause) state.way.cause ??= cause;
  return union(results);
}

function operate({ name, offset }: CodeOf<'operation'>, args: readonly Values[], state: State, trace: Trace): Values {
  const first = args[0] ?? [];
  const second = args[1] ?? [];
  switch (name) {
    case 'either':
      return union(args);
    case 'first':
      return args.find((values) => values.length > 0) ?? [];
    case 'derive':
      return deriveAll(args);
    case 'unknown':
      return ANYTHING;
    case 'not':
      return first.some(isVerdict) ? derive(first) : ANYTHING;
    case 'join':
      return join(args, state.unit.placeOf(offset));
    case 'each':
      return itemsOf(first);
    case 'in':
      if (!second.some((value) => value.kind === 'input' && /^(tool_input)?$/.test(value.path.join('.'))))
        return deriveAll([first, second]);
      memberOf(second, first, state, trace);
      return ANYTHING;
    case 'jq':
      return runJq(first, second, args[2] ?? [], offset, state, trace);
    case 'stdin':
      return trace.input(state);
    case 'print':
      trace.print(first, 'stdout', offset, state);
      return ANYTHING;
    case 'exit':
      // A shell's variable holds its number as text.
      trace.exit(
        first.map((value) =>
          value.kind === 'literal' && /^\d+$/.test(String(value.value))
            ? { ...value, value: Number(value.value) }
            : value,
        ),
        offset,
        state,
      );
      break;
    case 'throw':
      if (!state.isCaught && !state.way.left)
        trace.exit([{ kind: 'literal', value: 1, place: state.unit.placeOf(offset) }], offset, state);
      break;
    case 'return':
      if (!state.way.left) state.returned.push(picked(first, state, state.unit.placeOf(offset)));
      break;
    case 'jump':
      break;
  }
  state.way.left ??= name === 'throw' ? (state.isCaught ? 'jump' : 'exit') : name;
  return [];
}

function runJq(program: Values, input: Values, [named]: Values, offset: number, state: State, trace: Trace): Values {
  const [text] = program;
  const code = text?.kind === 'literal' ? fromJq(soleText(program) ?? '') : undefined;
  let values = derive(input);
  if (code && text?.kind === 'literal') {
    const placeOf = (within: number): Place => ({ ...text.place, offset: text.place.offset + within });
    const variables = new Map([...(named?.kind === 'object' ? named.entries : []), ['.', parseJson(input)]]);
    values = trace.evaluate(code, changed(state, { unit: { ...state.unit, placeOf }, scope: { variables } }));
  }
  trace.print(
    values.map((value) => (value.kind === 'object' ? { kind: 'json', object: value } : value)),
    'stdout',
    offset,
    state,
  );
  return values;
}

function redirect({ body, stdin, stdout }: CodeOf<'redirect'>, state: State, trace: Trace): Values {
  const input = stdin ? trace.evaluate(stdin, state) : state.stdin;
  if (stdout === 'file') trace.call('>', state);
  if (stdout !== 'capture') return trace.evaluate(body, changed(state, { stdin: input, stdout }));
  const printed: Values[] = [];
  trace.evaluate(body, changed(state, { stdin: input, stdout: printed, ending: 'unknown', way: copyOf(state.way) }));
  return union(printed);
}
