import { canRefuse } from '../../../core/host/events.ts';
import type { Exit } from '../../../source/scripts/behaviour/behaviour.ts';
import { hook } from '../../examples.ts';
import type { Problem, Rule } from '../../rule.ts';
import { blocks, hookRunsOf, placeAt, problemsForAll, type HookRun } from './hook-runs.ts';

const REFUSAL =
  /(?<!\b(?:non|not|never|without|permission|access)[- ])\b(?:blocked|blocking|refus(?:ed|ing)|forbidden|denied|not allowed|do not use|use .{1,60} instead|before (?:you )?(?:stop|finish|commit|push)\w*)\b/i;
/** The author says that this is no refusal. */
const NOTICE = /\b(?:warn(?:ing)?|non-blocking|advisory|not (?:found|installed)|usage|invalid json)\b|⚠/i;

const guard = (code: number) =>
  hook(`if grep -q 'rm -rf'; then echo 'Use trash instead' >&2; exit ${code}; fi`, 'PreToolUse', 'Bash');

export const nonBlockingExit: Rule = {
  id: 'non-blocking-exit',
  severity: 'warning',
  why: 'Only exit code 2 blocks. A hook that tests a tool call or prompt, or says that it has blocked one, and then exits with another code lets it go ahead. So does `|| true` after a guard. It is INFO when the message reads as a mere notice.',
  bad: guard(1),
  good: guard(2),
  check: (plugin) => problemsForAll(hookRunsOf(plugin).filter(needsExit2), ({ exits }) => exits, judge),
};

/** Any failure stops WorktreeCreate, and a hook with `onFailure`. */
const needsExit2 = ({ contract, handler, calls }: HookRun): boolean =>
  canRefuse(contract) &&
  !contract.printsPath &&
  handler.get('onFailure').value !== 'block' &&
  // Such a trap has the last word.
  !calls.some(
    ({ name, strings }) => name === 'trap' && strings.includes('EXIT') && strings.some((text) => /\bexit\b/.test(text)),
  );

function judge({ code, ending, cause, printed, place }: Exit, run: HookRun): Problem | undefined {
  if (!code || ending === 'unknown' || printed.some((output) => blocks(output, run))) return undefined;
  const words = printed.flatMap(({ value }) => (typeof value === 'string' ? value : [])).join('\n');
  const saysSo = REFUSAL.test(words);
  if (cause === 'error' || !(saysSo || cause === 'request')) return undefined;
  const at = placeAt(place);
  const goesAhead = 'so what the hook refuses goes ahead';
  if (!run.contract.onExit2) {
    return {
      at,
      message: `${run.event} ignores exit code ${code}, ${goesAhead} to the user`,
      help: 'print a "hookSpecificOutput" with "decision": { "behavior": "deny" }',
    };
  }
  if (ending === 'dropped') {
    return code === 2
      ? {
          at,
          message: `the command turns this exit code into 0, ${goesAhead}`,
          help: 'remove the "||" and what follows it',
        }
      : undefined;
  }
  if (code === 2) return undefined;
  if (wantsToAsk(run)) {
    const help = 'exit with 2 to block, or print "permissionDecision": "ask" in a "hookSpecificOutput" to ask the user';
    return { at, message: `exit code ${code} blocks nothing, ${goesAhead}`, help };
  }
  // A hook that uses 2 elsewhere knows the difference.
  const mayBeNotice = NOTICE.test(words.slice(0, 80)) || run.exits.some((other) => other.code === 2);
  return {
    at,
    doubt: !saysSo && mayBeNotice ? 'the hook may only mean to give notice' : undefined,
    message: `exit code ${code} blocks nothing, ${goesAhead}`,
    help: words ? 'exit with 2' : 'exit with 2 to block, or else with 0, since the user sees a hook error',
  };
}

/** Its code has an outcome named `ask`, which it never prints in the form that the host reads. */
const wantsToAsk = ({ contract, strings }: HookRun): boolean =>
  contract.output?.permissionDecision !== undefined && strings.has('ask') && !strings.has('permissionDecision');
