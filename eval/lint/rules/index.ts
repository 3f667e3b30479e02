import { UsageError } from '../../core/errors.ts';
import { didYouMean } from '../../core/suggest.ts';
import { quote } from '../../core/text.ts';
import type { Rule, StageName } from '../rule.ts';
import { bodyRules } from './body/index.ts';
import { calibrationRules } from './calibration/index.ts';
import { fileRules } from './files/index.ts';
import { frontMatterRules } from './front-matter/index.ts';
import { hookRules } from './hooks/index.ts';
import { installRules } from './install/index.ts';
import { layoutRules } from './layout/index.ts';
import { limitRules } from './limits/index.ts';
import { manifestRules } from './manifest/index.ts';
import { otherHostRules } from './other-hosts/index.ts';
import { probeRules } from './probe/index.ts';
import { programRules } from './programs/index.ts';
import { readmeRules } from './readme/index.ts';
import { referenceRules } from './references/index.ts';
import { releaseRules } from './release/index.ts';
import { settingRules } from './settings/index.ts';

/** By the heading that each group has in the reference. */
export const RULE_GROUPS: Readonly<Record<string, readonly Rule[]>> = {
  Files: fileRules,
  'Front matter': frontMatterRules,
  'Body text': bodyRules,
  Limits: limitRules,
  'Manifests and servers': manifestRules,
  Layout: layoutRules,
  Hooks: hookRules,
  'Commands and scripts': programRules,
  Installing: installRules,
  References: referenceRules,
  READMEs: readmeRules,
  'Other hosts': otherHostRules,
  'The probe': probeRules,
  'Calibration set': calibrationRules,
  Releases: releaseRules,
  'Settings and comments': settingRules,
};

export const RULES: readonly Rule[] = Object.values(RULE_GROUPS).flat();

const BY_ID = new Map(RULES.map((rule) => [rule.id, rule]));

/** Undefined for a rule of Tier 1, and for a name that is no rule's. */
export const stageOf = ({ rule }: { readonly rule: string }): StageName | undefined => BY_ID.get(rule)?.stage;

export function findRule(id: string): Rule {
  const rule = BY_ID.get(id);
  if (rule) return rule;
  const hint = didYouMean(id, BY_ID.keys()) ?? '"skillgate rules" lists them';
  throw new UsageError(`no rule is named ${quote(id)}; ${hint}`);
}
