import type { HookOutcome } from '../../core/cases-report.ts';
import type { Hook } from '../../loader/model.ts';
import type { Firing, HookResult, Omission } from '../../runtime/fire-event.ts';
import type { Session } from '../../runtime/session.ts';
import { formatLocation } from '../../source/location.ts';

function nameOf({ handler }: Hook): Pick<HookOutcome, 'hook' | 'at'> {
  const words = ['command', 'url', 'tool', 'prompt'].map((key) => handler.get(key));
  const text = [...words, ...handler.get('args').items()].flatMap(({ string }) => string ?? []).join(' ');
  return { hook: text, at: formatLocation(handler.at) };
}

function describeResult({ hook, run, effect, neverRan }: HookResult): HookOutcome {
  const { exitCode, stdout, stderr, milliseconds } = run;
  const blocks = effect.decision === 'deny' ? '; Claude Code takes that for a block' : '';
  return {
    ...nameOf(hook),
    status: neverRan ? 'never-ran' : effect.isError ? 'error' : 'ran',
    decision: effect.decision,
    exitCode: exitCode ?? undefined,
    stdout: stdout.trim(),
    stderr: stderr.trim(),
    durationMs: Math.round(milliseconds),
    notes: neverRan ? [neverRan.line + blocks] : effect.remarks.map(({ message }) => message),
  };
}

/** Every hook of the event: those that ran, and then those that did not. */
export function describeFiring({ results, untested, unmatched }: Firing, { show }: Session): HookOutcome[] {
  const omitted =
    (status: HookOutcome['status']) =>
    ({ hook, reason }: Omission): HookOutcome => ({ ...nameOf(hook), status, notes: [reason] });
  const isUntested = ({ hook }: HookResult) => untested.some((each) => each.hook === hook);
  return [
    ...results.filter((result) => !isUntested(result)).map(describeResult),
    ...untested.map(omitted('untested')),
    ...unmatched.map(omitted('unmatched')),
  ].map((outcome) => ({ ...outcome, hook: show(outcome.hook), notes: outcome.notes.map(show) }));
}

/** A block stands whatever the other hooks say. Any other decision may be changed by a hook that we did not hear. */
export const isUncertain = ({ results, untested }: Firing): boolean =>
  untested.length > 0 &&
  !results.some(({ hook, effect }) => effect.decision === 'deny' && untested.every((each) => each.hook !== hook));
