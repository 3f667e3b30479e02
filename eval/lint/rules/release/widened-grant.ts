import { skillWith } from '../../examples.ts';
import type { StageRule } from '../../rule.ts';
import { cautionsOf } from './cautions.ts';
import type { ReleaseEvidence } from './evidence.ts';

export const widenedGrant: StageRule<ReleaseEvidence> = {
  id: 'widened-grant',
  stage: 'release',
  severity: 'info',
  why: 'After an update, a skill or agent may use tools that it could not use before, and nobody asks the user.',
  released: [skillWith('allowed-tools: Bash(git *)')],
  bad: skillWith('allowed-tools: Bash'),
  good: skillWith('allowed-tools: Bash(git tag *)'),
  checkEvidence: (evidence) => cautionsOf(evidence, 'grant', 'grant only what it needs, and tell users'),
};
