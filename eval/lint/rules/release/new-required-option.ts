import { manifestWith } from '../../examples.ts';
import type { StageRule } from '../../rule.ts';
import { cautionsOf } from './cautions.ts';
import type { ReleaseEvidence } from './evidence.ts';

const REGION = { type: 'string', title: 'Region', description: 'Where to deploy.' };

export const newRequiredOption: StageRule<ReleaseEvidence> = {
  id: 'new-required-option',
  stage: 'release',
  severity: 'info',
  why: 'Users who installed the plugin before an option was required have no value for it.',
  released: [manifestWith({ version: '1.0.0' })],
  bad: manifestWith({ version: '1.1.0', userConfig: { region: { ...REGION, required: true } } }),
  good: manifestWith({ version: '1.1.0', userConfig: { region: REGION } }),
  checkEvidence: (evidence) => cautionsOf(evidence, 'option', 'make it optional, or tell users to set it'),
};
