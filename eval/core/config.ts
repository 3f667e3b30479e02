import type { Severity } from './lint-report.ts';

export type RuleSettings = Readonly<Record<string, Severity | 'off'>>;

/** config.json as written. schemas/config.schema.json describes each key; the code that uses a key holds its default. */
export interface Config {
  readonly version?: 1;
  readonly tiers?: {
    readonly tier_2_smoke?: {
      readonly tokens_soft?: number;
      readonly tokens_hard?: number;
      readonly seed?: number;
      readonly sample_rubrics?: number;
      readonly samples_per_rubric?: number;
    };
  };
  readonly judge_models?: { readonly default?: string; readonly overrides?: Readonly<Record<string, string>> };
  readonly judge?: {
    readonly provider?: string;
    readonly concurrency?: number;
    readonly timeout_seconds?: number;
    readonly max_attempts?: number;
  };
  readonly calibration?: { readonly tolerance?: number; readonly spearman_threshold?: number };
  readonly limits?: { readonly skill_chars?: number; readonly rule_chars?: number };
  readonly rules?: RuleSettings;
  readonly overrides?: readonly { readonly files: readonly string[]; readonly rules: RuleSettings }[];
  readonly ignore?: readonly string[];
}
