import type { StageRule } from '../../rule.ts';
import type { ReleaseEvidence } from './evidence.ts';
import { breakingPatch } from './breaking-patch.ts';
import { droppedPlugin } from './dropped-plugin.ts';
import { loweredVersion } from './lowered-version.ts';
import { narrowedGuard } from './narrowed-guard.ts';
import { newRequiredOption } from './new-required-option.ts';
import { outdatedPin } from './outdated-pin.ts';
import { reusedVersion } from './reused-version.ts';
import { staleVersion } from './stale-version.ts';
import { widenedGrant } from './widened-grant.ts';

export const releaseRules: readonly StageRule<ReleaseEvidence>[] = [
  staleVersion,
  reusedVersion,
  loweredVersion,
  outdatedPin,
  breakingPatch,
  droppedPlugin,
  widenedGrant,
  narrowedGuard,
  newRequiredOption,
];
