// The other files that code imports or starts.
import { posix } from 'node:path';
import { programName } from '../interpreters.ts';
import type { CodeOf } from './code.ts';
import { invoke } from './evaluate-call.ts';
import { changed, copyOf, inBranch, nested, Trace, type State } from './trace.ts';
import { ANYTHING, derive, deriveAll, scopeOf, soleText, type ObjectValue, type Value, type Values } from './values.ts';

/** A module is an object of the names that it declares and exports. One that we do not have is known by its name. */
export function load({ module, offset }: CodeOf<'import'>, state: State, trace: Trace): Values {
  const units = state.unit
    .linksAt(offset)
    .filter((unit) => /^\.|^null$/.test(module) || unit.placeOf(0).file.path.includes(module.replaceAll('.', '/')));
  if (units.length === 0) return [{ kind: 'global', name: module }];
  const merged: ObjectValue = { kind: 'object', entries: new Map(), place: state.unit.placeOf(offset), isOpen: true };
  const whole: Value[] = [];
  for (const unit of units) {
    const { file } = unit.placeOf(0);
    const scope = trace.modules.get(unit) ?? { variables: new Map<string, Values>() };
    if (!trace.modules.has(unit)) {
      trace.modules.set(unit, scope);
      trace.files.add(file);
      inBranch(state, undefined, (inner) =>
        trace.evaluate(unit.code, changed(inner, { unit, scope, isImported: true, way: copyOf(inner.way, new Map()) })),
      );
    }
    const own: ObjectValue = { kind: 'object', entries: scope.variables, place: merged.place, isOpen: true };
    merged.entries.set(posix.parse(file.path).name, [own]);
    scope.variables.forEach((values, name) => merged.entries.set(name, values));
    for (const value of scope.variables.get('exports') ?? []) {
      if (value.kind === 'function') whole.push(value);
      else for (const [name, values] of value.kind === 'object' ? value.entries : []) merged.entries.set(name, values);
    }
  }
  return [merged, ...whole];
}

/** A shell's command is a function, a script that we have, or some other program. */
export function start({ words, readsInput, ending }: CodeOf<'run'>, state: State, trace: Trace): Values {
  const args = words.map(({ code }) => trace.evaluate(code, state));
  const name = soleText(args[0]) ?? '';
  const [defined] = scopeOf(`${name}()`, state.scope)?.variables.get(`${name}()`) ?? [];
  if (defined) return invoke(defined, args.slice(1), [], state, trace);
  trace.call(programName(name), state, words[0]?.offset, args.slice(1).flat());
  const index = words.findIndex(({ offset }) => state.unit.linksAt(offset).length > 0);
  const [unit] = state.unit.linksAt(words[index]?.offset ?? -1);
  const result = deriveAll(readsInput ? [...args, trace.input(state)] : args);
  if (!unit) {
    if (typeof state.stdout !== 'string') state.stdout.push(result);
    return result;
  }
  trace.files.add(unit.placeOf(0).file);
  const isSourced = name === '.' || name === 'source';
  const scope = isSourced
    ? state.scope
    : { variables: new Map(args.slice(index + 1).map((values, i) => [`${i + 1}`, values])) };
  const inner = changed(state, {
    unit,
    scope,
    returned: [],
    isCaught: false,
    ending: isSourced || state.ending !== 'passed' ? state.ending : ending,
    way: copyOf(state.way),
  });
  const exits = trace.exits.length;
  // A sourced file's last status is no exit.
  const code = isSourced && unit.code.kind === 'operation' ? (unit.code.args[0] ?? unit.code) : unit.code;
  nested(trace, unit.code, state, () => trace.evaluate(code, inner));
  const isChosen = trace.exits.slice(exits).some(({ cause }) => cause === 'request');
  return isChosen ? derive(state.stdin) : ANYTHING;
}
