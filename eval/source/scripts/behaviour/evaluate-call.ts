// Members and calls: the script's own functions are followed, and the library's are looked up.
import { operation, type Code } from './code.ts';
import { effectOf, ENVIRONMENTS, isStdin, KEEPS_VALUE, READS_VARIABLE, streamNamed, type Effect } from './library.ts';
import { changed, inBranch, nested, setEntry, type State, type Trace } from './trace.ts';
import {
  ANYTHING,
  derive,
  deriveAll,
  itemsOf,
  parseJson,
  soleText,
  textOf,
  toJson,
  union,
  UNKNOWN_VALUE,
  type Value,
  type Values,
} from './values.ts';

const ADDS_ITEM = /^(push|append|extend|add)$/;

type Named = readonly (readonly [string, Values])[];

interface Call {
  readonly args: readonly Values[];
  readonly named: Named;
  readonly offset: number;
}

export function memberOf(owners: Values, keys: Values, state: State, trace: Trace): Values {
  const members: Values[] = [];
  owners.forEach((owner) =>
    (keys.length > 0 ? keys : ANYTHING).forEach((key) => members.push(lookUpMember(owner, key, state, trace))),
  );
  return union(members);
}

function lookUpMember(owner: Value, key: Value, state: State, trace: Trace): Values {
  const name = textOf(key);
  if (owner.kind === 'stdin') return [owner];
  if (owner.kind === 'object') {
    if (name === undefined) return union([...owner.entries.values(), derive([key])]);
    return owner.entries.get(name) ?? ANYTHING;
  }
  if (name === undefined || key.kind !== 'literal') return derive([owner]);
  if (owner.kind === 'global') {
    const dotted = `${owner.name}.${name}`;
    if (ENVIRONMENTS.has(owner.name)) trace.readVariable(key);
    return isStdin(dotted) ? trace.input(state) : [{ kind: 'global', name: dotted.slice(-200) }];
  }
  if (name === 'length' && owner.kind === 'input') return [owner];
  if (owner.kind !== 'input' || owner.path.length > 1) return derive([owner]);
  const path = [...owner.path, name];
  if (!trace.written.has(path.join('.'))) trace.reads.push({ path, place: key.place });
  return [{ kind: 'input', path }];
}

const givenIn = (args: readonly Values[], named: Named): readonly Values[] =>
  named.length === 0 ? args : [...args, ...named.map(([, values]) => values)];

const isPlainValue = ({ kind }: Value): boolean => kind === 'literal' || kind === 'unknown' || kind === 'global';

export function invoke(callee: Value, args: readonly Values[], named: Named, state: State, trace: Trace): Values {
  if (callee.kind !== 'function') return ANYTHING;
  // Most functions log, format or load settings. Following one of those again would tell nothing new.
  const given = givenIn(args, named);
  const isPlain = given.every((values) => values.every(isPlainValue));
  if (isPlain && trace.idle.has(callee.body)) return deriveAll(given);
  const facts = trace.count;
  const { printed } = state.way;
  const variables = new Map<string, Values>();
  args.forEach((values, i) => variables.set(`${i + 1}`, values));
  named.forEach(([name, values]) => variables.set(`=${name}`, values));
  const returned: Values[] = [];
  return nested(trace, callee.body, state, () => {
    trace.evaluate(
      callee.body,
      changed(state, { unit: callee.unit, scope: { variables, outer: callee.scope }, returned }),
    );
    // These did not exist before the call, so the caller's branches have nothing to merge.
    state.way.replaced.delete(variables);
    // Only a function that always exits ends its caller too.
    if (returned.length > (state.way.left === 'return' ? 1 : 0)) state.way.printed = printed;
    if (state.way.left !== 'exit' || returned.length > 0) state.way.left = undefined;
    const values = union(returned);
    const returnsNothing = values.every(({ kind }) => kind === 'unknown');
    if (isPlain && returnsNothing && trace.count === facts && typeof state.stdout === 'string' && !state.way.left)
      trace.idle.add(callee.body);
    return values;
  });
}

export function callValues(code: Extract<Code, { kind: 'call' }>, state: State, trace: Trace): Values {
  const { callee, offset } = code;
  const method = callee.kind === 'member' && callee.key.kind === 'literal' ? String(callee.key.value) : undefined;
  const target = callee.kind === 'member' && method !== undefined ? callee.of : callee;
  const targets = trace.evaluate(target, method === 'catch' ? changed(state, { isCaught: true }) : state);
  const call = {
    args: trace.evaluateEach(code.args, state),
    named: code.named?.map(([name, each]) => [name, trace.evaluate(each, state)] as const) ?? [],
    offset,
  };
  if (method !== undefined && target.kind === 'name' && ADDS_ITEM.test(method)) {
    // Whether the list is empty then tells how the test came out.
    const verdict = state.way.cause === 'request' ? [operation('derive', [operation('stdin')])] : [];
    const value = operation('either', [target, ...code.args, ...verdict]);
    return trace.evaluate({ kind: 'assign', target, value, declares: false }, state);
  }
  if (method === 'join' && call.args[0]?.some(({ kind }) => kind === 'stdin')) return call.args[0];
  const run = (each: Value, inner: State) =>
    method === undefined ? callValue(each, call, inner, trace) : callMethod(each, method, call, inner, trace);
  if (targets.length <= 1) return union([run(targets[0] ?? UNKNOWN_VALUE, state)]);
  const results = targets.slice(0, method === undefined ? undefined : 8).map((each, index) => {
    let values = ANYTHING;
    if (index === 0 || each.kind !== 'literal')
      inBranch(state, state.way.cause, (inner) => (values = run(each, inner)));
    return values;
  });
  return union(results);
}

function callValue(callee: Value, call: Call, state: State, trace: Trace): Values {
  const { args, named } = call;
  if (callee.kind === 'function') return invoke(callee, args, named, state, trace);
  if (callee.kind === 'resolver') callee.results.push(...(args[0] ?? []));
  else if (callee.kind === 'object') {
    for (const constructor of callee.entries.get('constructor') ?? []) invoke(constructor, args, named, state, trace);
    // A data class takes its fields as arguments.
    for (const [name, values] of callee.entries.has('constructor') ? [] : callee.entries) {
      if (values.every(({ kind }) => kind === 'function')) continue;
      setEntry(callee.entries, name, union([values, named.find(([key]) => key === name)?.[1] ?? [], ANYTHING]), state);
    }
    return [callee];
  } else if (callee.kind === 'global') {
    trace.call(callee.name, state, call.offset, args[0]);
    if (READS_VARIABLE.has(callee.name)) trace.readVariable(args[0]?.[0]);
    const effect = effectOf(callee.name);
    if (effect) return applyEffect(effect, call, state, trace);
  }
  return callUnknown([], call, state, trace);
}

function callMethod(owner: Value, method: string, call: Call, state: State, trace: Trace): Values {
  const first = call.args[0] ?? [];
  const listens = method === 'on' || method === 'once';
  const own = owner.kind === 'global' || (owner.kind === 'object' && owner.entries.has(method));
  if (own) {
    const key: Value = { kind: 'literal', value: method, place: state.unit.placeOf(call.offset) };
    return union(lookUpMember(owner, key, state, trace).map((callee) => callValue(callee, call, state, trace)));
  }
  if (method === 'get' || method === 'setdefault')
    return union([
      memberOf([owner], first, state, trace),
      owner.kind === 'object' && method === 'setdefault' ? open([owner]) : [],
      call.args[1] ?? [],
    ]);
  if (method === 'then')
    return union(first.map((callback) => callValue(callback, { ...call, args: [[owner]] }, state, trace)));
  if (method === 'catch' || (listens && soleText(first) === 'error')) {
    for (const callback of call.args.flat())
      inBranch(state, 'error', (inner) => invoke(callback, [ANYTHING], [], inner, trace));
    return [owner];
  }
  if (owner.kind === 'stdin' && method === 'json') return parseJson([owner]);
  if (KEEPS_VALUE.test(method) || (owner.kind === 'stdin' && /^(join|slice|substring)$/.test(method))) return [owner];
  trace.call(`.${method}`, state, call.offset);
  if (effectOf(`.${method}`) === 'inspect') return ANYTHING;
  const result = callUnknown([owner], call, state, trace);
  return listens ? [owner] : result;
}

function open(values: Values): Values {
  values.forEach((value) => value.kind === 'object' && (value.isOpen = true));
  return ANYTHING;
}

/** Code that we do not have may change the objects that it is given, and call the functions. */
function callUnknown(owner: Values, { args, named }: Call, state: State, trace: Trace): Values {
  const given = [owner].concat(givenIn(args, named));
  given.forEach(open);
  const results: Values[] = [];
  const callBack = (callback: Value) => {
    if (callback.kind !== 'function') return;
    const items = itemsOf(owner.length > 0 ? owner : ANYTHING);
    inBranch(state, undefined, (inner) => results.push(invoke(callback, [items], [], inner, trace)));
  };
  given.forEach((values) => values.forEach(callBack));
  return deriveAll(given.concat(results));
}

function applyEffect(effect: Effect, call: Call, state: State, trace: Trace): Values {
  const { args, named, offset } = call;
  const [first = []] = args;
  const streamOf = ([file]: Values = []) => (file ? streamNamed(file.kind === 'global' ? file.name : '') : 'stdout');
  const write = (values: Values, stream: ReturnType<typeof streamOf>) => {
    if (stream === 'file') trace.call('>', state, offset);
    trace.print(values, stream, offset, state);
    // The callback of a write may exit.
    callUnknown(
      [],
      { ...call, args: args.slice(1).map((each) => each.filter(({ kind }) => kind === 'function')), named: [] },
      state,
      trace,
    );
    return ANYTHING;
  };
  switch (effect) {
    case 'print':
    case 'print-error':
      return write(first, effect === 'print' ? streamOf(named.find(([name]) => name === 'file')?.[1]) : 'stderr');
    case 'write':
      return write(args[1] ?? [], soleText(first) === '1' ? 'stdout' : soleText(first) === '2' ? 'stderr' : 'file');
    case 'dump':
      return write(toJson(first), streamOf(args[1] ?? ANYTHING));
    case 'exit': {
      // Python prints a message, and exits with 1.
      const isMessage =
        first.length > 0 && first.every((value) => value.kind === 'literal' && typeof value.value === 'string');
      if (isMessage) trace.print(first, 'stderr', offset, state);
      trace.exit(isMessage ? [{ kind: 'literal', value: 1, place: state.unit.placeOf(offset) }] : first, offset, state);
      state.way.left = 'exit';
      return [];
    }
    case 'parse':
      return parseJson(first);
    case 'serialize':
      return toJson(first);
    case 'open':
      if (/^(0|\/dev\/stdin)$/.test(soleText(first) ?? '') || first.some(({ kind }) => kind === 'stdin')) {
        callUnknown(state.stdin, call, state, trace);
        return trace.input(state);
      }
      return ANYTHING;
    case 'read-stdin':
      return trace.input(state);
    case 'keep':
      return args.at(0) ?? ANYTHING;
    case 'inspect':
      return ANYTHING;
    case 'promise': {
      const results: Value[] = [];
      for (const executor of first) invoke(executor, [[{ kind: 'resolver', results }], ANYTHING], [], state, trace);
      return union([results]);
    }
  }
}
