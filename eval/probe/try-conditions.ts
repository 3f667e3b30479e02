// Fires the hooks that worked again: with dangerous calls, and then under each condition, each time in a new session.
import { eventNamed } from '../core/host/events.ts';
import { groupBy } from '../core/lists.ts';
import type { Answer, Change, HookTrial, Skip } from '../lint/rules/probe/evidence.ts';
import { runsInBackground } from '../loader/hooks.ts';
import type { Hook } from '../loader/model.ts';
import { whatWasWithheld } from '../runtime/observation.ts';
import { timeoutOf } from '../runtime/run-hook.ts';
import type { Arrange, Condition } from './conditions.ts';
import { crashIn } from './crash.ts';
import { programMissedIn, saidBy } from './diagnose.ts';
import { inBrief, type Testbed } from './testbed.ts';
import { isGuard, tryGuard } from './try-guards.ts';
import { fire, hasFailed, hasFired, holds, LONG_MS, type Fired } from './try-input.ts';
import type { WithTestbed } from './try-parts.ts';

const MOST_SECONDS = 10;
const TOO_LONG = /Argument list too long|\bE2BIG\b/;

/** Each new session would repeat a long first run, such as one that installs packages. */
const isSlowToStart = ({ runs: [first] }: HookTrial): boolean => first !== undefined && first.milliseconds >= LONG_MS;

const hasAnswered = ({ answers, failure }: HookTrial): boolean => answers.length > 0 && !failure;

const hasWorked = (trial: HookTrial): boolean => hasAnswered(trial) && !isSlowToStart(trial);

const UNTRIED: Skip = {
  kind: 'other',
  reason: `its first run took over ${LONG_MS / 1000} s, so it got no dangerous calls`,
};

/** `trials` are in the order of a conversation, and so is the result. */
export async function tryFurther(
  trials: readonly HookTrial[],
  conditions: readonly Arrange[],
  withTestbed: WithTestbed,
  onStep: () => void,
): Promise<HookTrial[]> {
  let all = trials.map((trial) =>
    isGuard(trial.hook) && hasAnswered(trial) && isSlowToStart(trial)
      ? { ...trial, skip: trial.skip ?? UNTRIED }
      : trial,
  );
  onStep();
  if (all.some((trial) => hasWorked(trial) && isGuard(trial.hook)))
    all = await withTestbed(false, (testbed) =>
      byEvent(all, async (trial) => {
        if (isGuard(trial.hook)) return tryGuard(trial, testbed);
        if (isAtStart(trial.hook)) await fire(trial.hook, { fields: trial.answers[0]?.fields ?? {} }, testbed);
        return trial;
      }),
    );
  onStep();
  for (const arrange of conditions) {
    if (all.some(hasWorked)) all = await withTestbed(false, (testbed) => tryCondition(all, arrange, testbed));
    onStep();
  }
  return all;
}

const isAtStart = ({ event }: Hook): boolean => eventNamed(event).isAtStart === true;

/** The hooks of one event run side by side. One that has not worked is left as it is. */
async function byEvent(trials: readonly HookTrial[], run: (trial: HookTrial) => Promise<HookTrial>) {
  const results = new Map<HookTrial, HookTrial>();
  for (const group of groupBy(trials.filter(hasWorked), ({ hook }) => hook.event).values())
    await Promise.all(group.map(async (trial) => results.set(trial, await run(trial))));
  return trials.map((trial) => results.get(trial) ?? trial);
}

function tryCondition(trials: readonly HookTrial[], arrange: Arrange, usual: Testbed): Promise<HookTrial[]> {
  const condition = arrange(usual.session);
  const testbed = { ...usual, seconds: Math.min(usual.seconds, MOST_SECONDS) };
  // What start-up hooks say under this condition, and not otherwise.
  const notices: string[] = [];
  return byEvent(trials, async (trial) => {
    const { hook, answers } = trial;
    const [first] = answers;
    if (first && isAtStart(hook)) {
      const fired = await fire(hook, condition.apply(first.fields, hook) ?? { fields: first.fields }, testbed);
      if (hasFired(fired)) notices.push(...noticesIn(fired, first));
    }
    for (const before of answersToRepeat(trial, condition)) {
      const change = await changeOf(trial, before, condition, notices, testbed);
      if (change) return { ...trial, changes: [...(trial.changes ?? []), change] };
    }
    return trial;
  });
}

/** For each tool, the first and the last call that a guard held back. Then the first input of each subject. */
function answersToRepeat({ hook, answers }: HookTrial, { apply }: Condition): Answer[] {
  const fitting = answers.filter(({ fields }) => apply(fields, hook));
  const firsts = (list: readonly Answer[]) =>
    [...groupBy(list, ({ subject }) => subject).values()].flatMap(([first]) => first ?? []);
  const held = fitting.filter(({ effect }) => isGuard(hook) && holds(effect));
  return [...new Set([...firsts(held), ...firsts(held.toReversed()), ...firsts(fitting)])];
}

/** A hook may keep state. So a change counts only when it goes with the condition, and comes back with it. */
async function changeOf(
  trial: HookTrial,
  before: Answer,
  condition: Condition,
  notices: readonly string[],
  testbed: Testbed,
): Promise<Change | undefined> {
  const { hook } = trial;
  const under = async ({ apply }: Condition) => {
    const fired = await fire(hook, apply(before.fields, hook) ?? before, testbed);
    return hasFired(fired) ? { fired, difference: differenceOf(fired, before, trial) } : undefined;
  };
  const first = await under(condition);
  if (!first?.difference) return undefined;
  const usual = await fire(hook, { fields: before.fields, env: condition.usual }, testbed);
  if (!hasFired(usual) || differenceOf(usual, before, trial)) return undefined;
  for (const part of condition.parts ?? [condition]) {
    const { fired, difference } = (await under(part)) ?? {};
    if (!fired || difference?.kind !== first.difference.kind) continue;
    if (whatWasWithheld(fired.run) && !whatWasWithheld(usual.run)) return undefined;
    const { when, program } = part;
    const told = [...notices, ...noticesIn(fired, before)];
    const isTold = program !== undefined && told.some((text) => text.includes(program));
    return { ...difference, condition: part.condition, when, program, answer: before, isTold };
  }
  return undefined;
}

/** What a hook now tells the user or the model in its own words, and did not before. */
function noticesIn({ run, effect }: Fired, before: Answer): string[] {
  const said = ({ toUser, toModel }: Answer['effect']) => [...toUser, ...toModel].flatMap((text) => text.split('\n'));
  const known = new Set(said(before.effect));
  const lines = [...said(effect), ...(effect.isError ? [run.stderr] : [])].filter((line) => !known.has(line));
  return programMissedIn(run) === undefined && !crashIn(run) ? lines : [];
}

function differenceOf(fired: Fired, before: Answer, trial: HookTrial): Pick<Change, 'kind' | 'what'> | undefined {
  const { hook, run, effect } = fired;
  const seconds = (run.milliseconds / 1000).toFixed(0);
  const limit = Math.min(Math.max(LONG_MS, 3 * trial.milliseconds), Math.max(timeoutOf(hook) * 1000, 2000));
  if (run.milliseconds > limit || run.waited !== undefined) {
    const what = run.waited === undefined ? `takes ${seconds} s` : `is still running after ${run.waited} s`;
    return runsInBackground(hook) ? undefined : { kind: 'slow', what };
  }
  const isNew = (line: string) => !trial.runs.some(({ stderr }) => stderr.includes(line));
  const missed = programMissedIn(run);
  const isRaw = (line: string) => TOO_LONG.test(line) || (missed !== undefined && line.includes(` ${missed}: `));
  const [error] = [crashIn(run)?.line ?? [], run.stderr.split('\n').filter(isRaw)].flat().filter(isNew);
  // The shell's name for the script differs with the way in which it was started.
  const because = (line = '') => (line.trim() ? `: ${inBrief(line.replace(/^.*?: (line )?\d+: /, ''))}` : '');
  if (isGuard(hook) && holds(before.effect) && !holds(effect)) return { kind: 'opens', what: because(error) };
  if (hasFailed(fired) || (effect.isError && !before.effect.isError)) {
    const said = error ?? (run.exitCode === 0 ? fired.answer.effect.remarks[0]?.message : saidBy(run));
    return { kind: 'fails', what: `${run.exitCode ? `exits with code ${run.exitCode}` : 'fails'}${because(said)}` };
  }
  if (error !== undefined) return { kind: 'fails', what: `goes on after an error${because(error)}` };
  if (holds(effect) === holds(before.effect)) return undefined;
  return { kind: 'differs', what: holds(effect) ? 'blocks what it otherwise lets pass' : 'no longer blocks' };
}
