import { existsSync } from 'node:fs';
import { timeoutFor } from '../core/host/events.ts';
import type { HookInput } from '../core/host/hook-effect.ts';
import type { Hook } from '../loader/model.ts';
import { isInside } from '../source/paths.ts';
import { hookLaunch } from './launch.ts';
import type { Observation } from './observation.ts';
import { notStarted, type RunOptions } from './observe.ts';
import type { Session } from './session.ts';

export interface HookOptions extends Pick<RunOptions, 'env'> {
  /** Aborting it ends every hook with all that it started, and rejects. */
  readonly signal: AbortSignal;
  /** How long to wait for a hook, where the host would wait longer. */
  readonly mostSeconds?: number;
  /** How long to wait where the host would give up sooner, to tell a slow hook from one that never ends. */
  readonly leastSeconds?: number;
}

/** Its ending is `timeout` only at the host's limit. A shorter one of ours is `cut-off`, and leaves the outcome open. */
export interface HookRun extends Observation {
  /** The seconds for which we waited in vain. */
  readonly waited?: number;
}

/** The seconds after which the host ends a hook. */
export const timeoutOf = ({ event, handler }: Hook): number => timeoutFor(event, handler.get('timeout').value);

export async function runHook(hook: Hook, session: Session, input: HookInput, options: HookOptions): Promise<HookRun> {
  const { signal, env, leastSeconds = 0, mostSeconds = Infinity } = options;
  const launch = hookLaunch(hook, session);
  if ('refusal' in launch) return notStarted(launch.refusal, launch.missing);
  const timeout = timeoutOf(hook);
  const seconds = Math.min(Math.max(timeout, leastSeconds), mostSeconds);
  const cwd =
    typeof input.cwd === 'string' && isInside(session.home, input.cwd) && existsSync(input.cwd) ? input.cwd : undefined;
  const run = await session.run({ ...launch, cwd, input: `${JSON.stringify(input)}\n` }, { signal, seconds, env });
  return run.ending === 'timeout'
    ? { ...run, ending: seconds >= timeout ? 'timeout' : 'cut-off', waited: seconds }
    : run;
}
