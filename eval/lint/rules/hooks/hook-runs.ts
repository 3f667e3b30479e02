// What the rules on a hook's contract share.
import { HOOK_EVENTS, type HookEvent } from '../../../core/host/events.ts';
import { lookUp } from '../../../core/objects.ts';
import type { Hook, Plugin } from '../../../loader/model.ts';
import { locate } from '../../../source/location.ts';
import type { Behaviour, Output, Place, Printed, PrintedObject } from '../../../source/scripts/behaviour/behaviour.ts';
import type { Problem } from '../../rule.ts';

/** A command hook of a known event, with what its code does. */
export interface HookRun extends Hook, Behaviour {
  readonly contract: HookEvent;
}

export function hookRunsOf({ hooks, programs }: Plugin): HookRun[] {
  const behaviours = new Map(
    programs.commands.flatMap(({ owner, behaviour }) => (behaviour ? [[owner, behaviour]] : [])),
  );
  return hooks.flatMap((hook) => {
    const behaviour = behaviours.get(hook.handler);
    const contract = lookUp(HOOK_EVENTS, hook.event);
    return behaviour && contract ? { ...hook, ...behaviour, contract } : [];
  });
}

export const placeAt = ({ file, offset }: Place): Problem['at'] => locate(file, offset);

/**
 * One script may serve several hooks, so a fact is a problem only when it is one for every hook that reaches its place.
 * A `variant` tells apart the facts that one place gives for different callers.
 */
export function problemsForAll<Fact extends { readonly place: Place; readonly variant?: string }>(
  runs: readonly HookRun[],
  factsOf: (run: HookRun) => readonly Fact[],
  judge: (fact: Fact, run: HookRun) => Problem | undefined,
): Problem[] {
  const byPlace = new Map<string, Map<HookRun, Problem[]>>();
  for (const run of runs) {
    for (const fact of factsOf(run)) {
      const key = `${fact.place.offset} ${fact.place.file.path} ${fact.variant}`;
      const byRun = byPlace.get(key) ?? new Map<HookRun, Problem[]>();
      const problem = judge(fact, run);
      byPlace.set(key, byRun.set(run, [...(byRun.get(run) ?? []), ...(problem ? [problem] : [])].slice(0, 10)));
    }
  }
  return [...byPlace.values()].flatMap((byRun) => {
    const lists = [...byRun.values()];
    return lists.every(({ length }) => length > 0) ? (lists.find((list) => !list[0]?.doubt) ?? lists[0] ?? []) : [];
  });
}

/** A script that asks which event it was given may have code for others. */
export const asksForEvent = ({ reads }: HookRun): boolean => reads.some(({ path }) => path[0] === 'hook_event_name');

export const isObject = (value: Printed): value is PrintedObject => typeof value === 'object' && value !== null;

/** All that a field may be, as `valuesAt(output, 'hookSpecificOutput', 'permissionDecision')`. */
export const valuesAt = (value: Printed, ...path: string[]): readonly Printed[] =>
  path.reduce<readonly Printed[]>(
    (values, key) => values.filter(isObject).flatMap(({ fields }) => fields.get(key) ?? []),
    [value],
  );

/** Whether an output is one by which this event is blocked. */
export const blocks = ({ stream, value }: Output, { contract }: HookRun): boolean =>
  stream === 'stdout' &&
  ((contract.takesDecision === true && valuesAt(value, 'decision').includes('block')) ||
    (contract.output?.permissionDecision !== undefined &&
      valuesAt(value, 'hookSpecificOutput', 'permissionDecision').includes('deny')) ||
    valuesAt(value, 'hookSpecificOutput', 'decision', 'behavior').includes('deny'));

/** The places at which a hook blocks its event, or asks the user first. */
export const refusalsOf = (run: HookRun): { readonly place: Place }[] => [
  ...run.exits.filter(({ code, ending }) => code === 2 && ending === 'passed' && run.contract.onExit2 === 'blocks'),
  ...run.outputs.filter(
    (output) =>
      blocks(output, run) || valuesAt(output.value, 'hookSpecificOutput', 'permissionDecision').includes('ask'),
  ),
];
