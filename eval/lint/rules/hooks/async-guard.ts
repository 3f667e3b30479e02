import { canRefuse } from '../../../core/host/events.ts';
import { hook } from '../../examples.ts';
import type { Rule } from '../../rule.ts';
import { asksForEvent, hookRunsOf, refusalsOf } from './hook-runs.ts';

const command = "if grep -q 'rm -rf'; then echo 'Use trash instead' >&2; exit 2; fi";

export const asyncGuard: Rule = {
  id: 'async-guard',
  severity: 'warning',
  why: 'Claude Code does not wait for an `async` hook, so the action goes ahead whatever the hook decides.',
  bad: hook({ type: 'command', command, async: true }, 'PreToolUse', 'Bash'),
  good: hook(command, 'PreToolUse', 'Bash'),
  *check(plugin) {
    const runs = hookRunsOf(plugin);
    const isAsync = ({ handler }: (typeof runs)[number]) => handler.get('async').value === true;
    for (const run of runs.filter(isAsync)) {
      const { event, handler, contract } = run;
      // With `asyncRewake`, exit code 2 is meant to wake the model later.
      if (handler.get('asyncRewake').value === true || !canRefuse(contract)) continue;
      // The refusal may be for another hook that runs the same script.
      const others = runs.filter((other) => !isAsync(other)).flatMap(refusalsOf);
      const own = refusalsOf(run).filter(
        ({ place }) => !others.some((other) => other.place.file === place.file && other.place.offset === place.offset),
      );
      if (own.length === 0) continue;
      yield {
        at: handler.get('async').keyAt,
        doubt: asksForEvent(run) ? 'the refusal may be meant for another event' : undefined,
        message: `the hook refuses ${event}, but Claude Code does not wait for an async hook`,
        help: 'remove "async"',
      };
    }
  },
};
