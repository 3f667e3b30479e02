import type { Severity } from './lint-report.ts';
import type { JsonObject } from './objects.ts';
import type { HostId } from './other-hosts/host.ts';
import type { Platform } from './platforms.ts';

type RuleSettings = Readonly<Record<string, Severity | 'off'>>;

/** What `release_gate` can add to `--all`. */
export type GatePart = 'probe' | 'cases';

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
    readonly max_output_tokens?: number;
  };
  readonly calibration?: { readonly tolerance?: number; readonly spearman_threshold?: number };
  readonly cases?: CasesConfig;
  readonly release_gate?: readonly GatePart[];
  readonly plugin_probe?: {
    readonly max_context_chars?: number;
    readonly wait_seconds?: number;
    readonly accept_skipped?: readonly string[];
    readonly env?: Readonly<Record<string, string>>;
    readonly user_config?: JsonObject;
  };
  readonly limits?: { readonly skill_chars?: number; readonly rule_chars?: number };
  readonly portability?: { readonly platforms?: readonly Platform[]; readonly hosts?: readonly HostId[] };
  readonly rules?: RuleSettings;
  readonly overrides?: readonly { readonly files: readonly string[]; readonly rules: RuleSettings }[];
  readonly ignore?: readonly string[];
}

export interface CasesConfig {
  readonly dataset?: readonly string[];
  readonly module_folders?: readonly string[];
  readonly target?: string;
  readonly target_url?: string;
  readonly target_command?: string;
  readonly target_model?: string;
  readonly timeout_seconds?: number;
  readonly max_output_tokens?: number;
  readonly max_turns?: number;
  readonly max_total_tokens?: number;
  readonly max_cost?: number;
  readonly max_cases?: number;
  readonly min_pass_rate?: number;
  readonly repeat?: number;
  readonly min_case_rate?: number;
  readonly allowed_tools?: readonly string[];
  readonly concurrency?: number;
  readonly tags?: readonly string[];
  readonly trace?: boolean;
  readonly trace_path?: string;
  readonly fail_fast?: boolean;
}
