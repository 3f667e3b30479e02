import type { SourceFile } from '../../source-file.ts';
import type { Behaviour, Moment, Output, Place, Printed } from './behaviour.ts';

/** The behaviour of the same command, written `distance` characters further on in `file`. */
export function shiftBehaviour(behaviour: Behaviour, file: SourceFile, distance: number): Behaviour {
  const shift = <Fact extends { readonly place: Place }>(fact: Fact): Fact =>
    fact.place.file === file ? { ...fact, place: { file, offset: fact.place.offset + distance } } : fact;

  function shiftValue(value: Printed): Printed {
    if (typeof value !== 'object' || value === null) return value;
    return shift({ ...value, fields: new Map([...value.fields].map(([key, all]) => [key, all.map(shiftValue)])) });
  }

  // What a moment has printed are earlier items of `outputs`, and rules look for them there.
  const outputs = new Map<Output, Output>();
  const shiftMoment = <Fact extends Moment>(moment: Fact): Fact =>
    shift({ ...moment, printed: moment.printed.map((each) => outputs.get(each) ?? each) });
  for (const output of behaviour.outputs)
    outputs.set(output, shiftMoment({ ...output, value: shiftValue(output.value) }));

  return {
    ...behaviour,
    reads: behaviour.reads.map(shift),
    variables: behaviour.variables.map(shift),
    calls: behaviour.calls.map(shift),
    outputs: [...outputs.values()],
    exits: behaviour.exits.map(shiftMoment),
  };
}
