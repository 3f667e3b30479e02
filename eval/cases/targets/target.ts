import type { Environment } from '../../core/environment.ts';
import type { Workspace } from '../../loader/workspace.ts';
import type { Policy } from '../../sandbox/policy.ts';
import type { Case, CaseInput, Limits, Need, Output, Usage } from '../case.ts';
import type { Hide } from '../secrets.ts';
import type { Settings } from '../settings.ts';

export interface TargetRequest {
  readonly id: string;
  readonly format: Case['suite']['format'];
  readonly input: CaseInput;
  readonly limits: Limits;
  /** A fresh folder that holds the starting files. */
  readonly folder?: string;
  /** US dollars left under the run's cap. */
  readonly maxCost?: number;
  /** Hears what the case has used so far, which is charged even if the target then throws. */
  readonly onUsage: (usage: Usage) => void;
  /** Aborts at the time-out, and when the run stops. The target must then end all that it started, and throw. */
  readonly signal: AbortSignal;
}

/** What produces a case's output. */
export interface Target {
  /** With `folder`, each case gets a fresh one. A case that needs what is not here is refused before the run. */
  readonly offers?: readonly Need[];
  /** Those of a case's own fields that it reads. With `all`, it hands them to the user's code. */
  readonly ownFields?: 'all' | readonly string[];
  /** It answers synchronously and has no effects, so many cases can be under way at once. */
  readonly instant?: boolean;
  /** It runs the plugin's code, so the run is refused where there is no sandbox. */
  readonly runsPlugin?: boolean;
  /** In place of the usual defaults. */
  readonly limits?: Partial<Limits>;
  /** It holds to `timeoutSeconds` itself, and says what was still running. */
  readonly keepsTime?: boolean;
  /** In place of the usual folder for a case. `make` also writes the starting files. */
  readonly folders?: { make(input: CaseInput): Promise<string>; remove(folder: string): Promise<void> };
  /** Throws `CaseError` when there is no output. */
  run(request: TargetRequest): Output | Promise<Output>;
  /** Called when the run has ended. */
  close?(): Promise<void>;
}

export interface TargetContext {
  readonly workspace: Workspace;
  readonly settings: Settings;
  readonly env: Environment;
  /** Absolute. In place of the plugins under the root. */
  readonly pluginFolders?: readonly string[];
  readonly hide: Hide;
  /** For a target that runs the plugin's code. */
  policy(): Promise<Policy>;
  warn(message: string): void;
}

/** Throws `UsageError` for a setting that is missing or wrong. */
export type OpenTarget = (context: TargetContext) => Target;
