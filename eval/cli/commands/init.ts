import { UsageError } from '../../core/errors.ts';
import { assembleReport } from '../../core/report.ts';
import { setUp } from '../../init/set-up.ts';
import type { Choice } from '../../loader/choose-parts.ts';
import { refuseDriftFlags, type DriftFlags } from '../drift-options.ts';
import { refuseFlags } from '../flags.ts';
import { TIER_1_FLAGS, type LintFlags } from '../lint-options.ts';
import { publish, type OutputFlags } from '../output-options.ts';
import { progressLine, type Session } from '../session.ts';

type Flags = LintFlags & DriftFlags & OutputFlags & { readonly all?: boolean; readonly tier?: string };

/** `skillgate --init`. */
export async function runInitCommand(choice: Choice, flags: Flags, session: Session): Promise<void> {
  refuseFlags(flags, [...TIER_1_FLAGS, 'skill', 'all', 'tier'], 'does not go with --init');
  refuseDriftFlags(flags);
  if (!choice.folder) throw new UsageError('--init takes one folder');
  const { sandbox, online, dryRun } = flags;
  const onProgress = progressLine(session, 'Probing', 'steps');
  const options = { env: session.env, sandbox, online, dryRun, onProgress, signal: session.catchInterrupt() };
  await publish(assembleReport({ init: await setUp(choice, options) }), { ...flags, root: choice.base }, session);
}
