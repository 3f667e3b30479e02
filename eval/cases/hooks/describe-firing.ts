import type { HookOutcome } from '../../core/cases-report.ts';
import type { Hook } from '../../loader/model.ts';
import type { Firing, HookResult, Omission } from '../../runtime/fire-event.ts';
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
export function describeFiring({ results, untested, unmatched }: Firing): HookOutcome[] {
  const omitted =
    (status: HookOutcome['status']) =>
    ({ hook, reason }: Omission): HookOutcome => ({ ...nameOf(hook), status, notes: [reason] });
  return [
    ...results.filter(({ run }) => run.ending !== 'cut-off').map(describeResult),
    ...untested.map(omitted('untested')),
    ...unmatched.map(omitted('unmatched')),
  ];
}

/** A block stands whatever the other hooks say. Any other decision may be changed by a hook that we did not hear. */
export const isUncertain = ({ decision, untested }: Firing): boolean => decision !== 'deny' && untested.length > 0;
