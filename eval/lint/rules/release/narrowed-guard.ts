import { hook } from '../../examples.ts';
import type { StageRule } from '../../rule.ts';
import { cautionsOf } from './cautions.ts';
import type { ReleaseEvidence } from './evidence.ts';

const guarding = (matcher: string) =>
  hook({ type: 'prompt', prompt: 'Refuse a change to a lockfile.' }, 'PreToolUse', matcher);

export const narrowedGuard: StageRule<ReleaseEvidence> = {
  id: 'narrowed-guard',
  stage: 'release',
  severity: 'info',
  why: 'Users rely on a hook that can block a tool or a prompt. When it covers less after an update, nothing tells them.',
  released: [guarding('Edit|Write')],
  bad: guarding('Edit'),
  good: guarding('Edit|Write|NotebookEdit'),
  checkEvidence: (evidence) => cautionsOf(evidence, 'guard', 'restore it, or tell users'),
};
