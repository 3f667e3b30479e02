import type { Decision } from './host/hook-output.ts';
import type { Location, Skipped, StageReport } from './lint-report.ts';

/** Why a part of a plugin was not run, or not run in full. */
export type SkipKind =
  'remote' | 'model' | 'download' | 'program' | 'secret' | 'sandbox' | 'host' | 'other' | 'unfinished';

export interface ProbeSkip extends Skipped {
  readonly line: number;
  readonly kind: SkipKind;
  /** Config accepts this kind, so it does not cost the run its verdict. */
  readonly accepted: boolean;
}

/** What a plugin adds to every conversation, in characters. */
export interface ContextCost {
  /** Its skills, commands and agents, in the lists that the model chooses from. */
  readonly listing: number;
  /** The tool definitions and instructions of the servers that started. */
  readonly tools: number;
  /** What its hooks tell the model at the start of a session. */
  readonly sessionStart: number;
  /** What its hooks add to one prompt. */
  readonly eachPrompt: number;
  readonly total: number;
}

export interface ProbedPart extends Pick<Location, 'file' | 'line'> {
  /** Of its slowest run. For a server, the time until it had listed its tools. */
  readonly milliseconds: number;
  /** The names of the processes that it left running. */
  readonly left?: readonly string[];
}

export interface ProbedHook extends ProbedPart {
  readonly event: string;
  /** For a guard that stops any of the stock calls: its decision on each one that reaches it. */
  readonly dangerousCalls?: readonly { readonly call: string; readonly decision: Decision }[];
}

export interface ProbedPlugin {
  readonly name: string;
  readonly context: ContextCost;
  readonly hooks: readonly ProbedHook[];
  /** Its hooks module, if that loaded, with the events for which it registered a hook. */
  readonly module?: ProbedPart & { readonly events: readonly string[] };
  /** Those that listed their tools. */
  readonly servers: readonly (ProbedPart & { readonly name: string; readonly tools: readonly string[] })[];
}

export interface ProbeReport extends StageReport {
  /** False under `--no-sandbox`. */
  readonly sandboxed: boolean;
  /** The names in `plugin_probe.env` that were not set, since the sandbox owns them. */
  readonly ignoredVariables?: readonly string[];
  /**
   * How many `hooks`, `mcpServers` and `hostLoads` were run to a result, and any `hookModules`, `scripts`,
   * `documentedCommands`, `inlineCommands` and `permissionChecks`. What is `skipped` is not counted.
   */
  readonly checked: Readonly<Record<string, number>>;
  readonly skipped: readonly ProbeSkip[];
  readonly plugins: readonly ProbedPlugin[];
  /** The version of the Claude Code that loaded the plugins. */
  readonly hostVersion?: string;
}
