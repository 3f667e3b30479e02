import type { Rule } from '../../rule.ts';
import { deadHostPath } from './dead-host-path.ts';
import { droppedSkill } from './dropped-skill.ts';
import { inertSkillFeature } from './inert-skill-feature.ts';
import { invalidHostManifest } from './invalid-host-manifest.ts';
import { mismatchedHostManifest } from './mismatched-host-manifest.ts';

export const otherHostRules: readonly Rule[] = [
  invalidHostManifest,
  deadHostPath,
  mismatchedHostManifest,
  droppedSkill,
  inertSkillFeature,
];
