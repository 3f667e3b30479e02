import { hook } from '../../examples.ts';
import type { Rule } from '../../rule.ts';
import { asksForEvent, hookRunsOf, placeAt, problemsForAll, refusalsOf, valuesAt, type HookRun } from './hook-runs.ts';

const FIELD = 'stop_hook_active';
const CHECK = "make -s test || { echo 'Mend the tests' >&2; exit 2; }";
const WRITES = /^(>|touch|rm|mv|tee|sqlite3)$|\.(write|appendFile|unlink|rename|remove|rm|touch)/;

export const endlessStopHook: Rule = {
  id: 'endless-stop-hook',
  severity: 'warning',
  why: 'A Stop hook that blocks, or adds context, starts another turn and then runs again. Unless it reads `stop_hook_active`, one prompt can cost ten model calls. It is INFO for a hook that writes files, which may count its turns.',
  bad: hook(CHECK, 'Stop'),
  good: hook(`jq -e .stop_hook_active >/dev/null || ${CHECK}`, 'Stop'),
  check: (plugin) =>
    problemsForAll(hookRunsOf(plugin), continuationsOf, ({ place }, run) => {
      const { event, handler, contract, strings, files, calls, isComplete } = run;
      if (
        !contract.input.stop_hook_active ||
        !isComplete ||
        ['async', 'asyncRewake', 'once'].some((key) => handler.get(key).value === true)
      )
        return undefined;
      // However it gets at the field, it must name it.
      if ([...strings].some((text) => text.includes(FIELD))) return undefined;
      const isNamedElsewhere = [...files].some((file) => file !== handler.file && file.text.includes(FIELD));
      return {
        at: placeAt(place),
        doubt:
          isNamedElsewhere || asksForEvent(run) || calls.some(({ name }) => !name.includes('.std') && WRITES.test(name))
            ? 'the hook may end the loop in another way'
            : undefined,
        message: `this keeps the model going after ${event}, and the hook never reads "stop_hook_active"`,
        help: 'exit with 0 when "stop_hook_active" is true',
      };
    }),
};

/** The first place at which a hook would make the model go on. */
const continuationsOf = (run: HookRun) =>
  [
    ...refusalsOf(run),
    ...run.outputs.filter(
      ({ stream, value }) =>
        stream === 'stdout' &&
        valuesAt(value, 'hookSpecificOutput', 'additionalContext').length > 0 &&
        valuesAt(value, 'hookSpecificOutput', 'hookEventName').includes(run.event),
    ),
  ].slice(0, 1);
