// The library. It prints nothing and never exits the process. Everything that it exports is kept in later releases.
import { resolve } from 'node:path';
import type { CasesReport } from './core/cases-report.ts';
import type { DriftReport } from './core/drift-report.ts';
import type { Environment } from './core/environment.ts';
import { UsageError } from './core/errors.ts';
import type { LintReport } from './core/lint-report.ts';
import type { ReleaseReport } from './core/release-report.ts';
import type { Report } from './core/report.ts';
import { chooseParts, type Choice } from './loader/choose-parts.ts';
import { openWorkspace, type Workspace } from './loader/workspace.ts';
import type { Provider } from './providers/provider.ts';

export type { CasesReport } from './core/cases-report.ts';
export type { DriftReport } from './core/drift-report.ts';
export { UsageError } from './core/errors.ts';
export type { Finding, LintReport, Severity } from './core/lint-report.ts';
export type { ProbeReport } from './core/probe-report.ts';
export type { ReleaseChange, ReleasedPlugin, ReleaseReport } from './core/release-report.ts';
export type { Report } from './core/report.ts';
export type { Verdict } from './core/verdict.ts';
export { ProviderError, type ModelReply, type ModelRequest, type Provider } from './providers/provider.ts';

interface CommonOptions {
  /** The folder to work on. By default, the working folder. */
  readonly root?: string;
  /** A config file, in place of the one in the root. */
  readonly configFile?: string;
  /** The only source of keys, base URLs and the PATH. By default, the process's. */
  readonly env?: Environment;
}

interface JudgeOptions {
  /** `anthropic`, `claude-cli`, `openai`, or a judge of your own. */
  readonly provider?: string | Provider;
  readonly model?: string;
  /** Stops the run, which then reports what it has. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (done: number, total: number) => void;
}

interface SandboxOptions {
  /** False runs the plugin's code unconfined. */
  readonly sandbox?: boolean;
  /** Lets that code fetch packages from the user's registries. */
  readonly online?: boolean;
}

export interface LintOptions extends CommonOptions {
  /** Report on one skill. */
  readonly skill?: string;
  /** Report on these files and folders, from `root`. */
  readonly paths?: readonly string[];
  /** Report on these rules. */
  readonly rules?: readonly string[];
  /** Report only the findings that are new since the branch left this git ref. */
  readonly newSince?: string;
  /** Apply the fixes that are certainly right, and report what is left. */
  readonly fix?: boolean;
  /** With `fix`, report the changes and write nothing. */
  readonly dryRun?: boolean;
}

export interface ReleaseOptions extends CommonOptions {
  /** The git ref of the last release. By default, each plugin's own is looked for. */
  readonly ref?: string;
}

export interface ProbeOptions extends CommonOptions, SandboxOptions {
  /** Run and report only what belongs to one skill. */
  readonly skill?: string;
  /** Ends the plugin's code. The report then has what was done. */
  readonly signal?: AbortSignal;
}

export interface CalibrateOptions extends CommonOptions, JudgeOptions {
  readonly rubrics?: readonly string[];
  readonly seed?: number;
  readonly sampleRubrics?: number;
  readonly samplesPerRubric?: number;
  /** The most calls whose median confirms an out-of-band score. */
  readonly confirm?: number;
  /** Plan and estimate, and make no request. */
  readonly dryRun?: boolean;
}

export interface CasesOptions extends CommonOptions, JudgeOptions, SandboxOptions {
  /** Case files or folders, from the root. By default, the usual places. */
  readonly paths?: readonly string[];
  /** `echo`, `http`, `command`, `agent` or `replay`. */
  readonly target?: string;
  /** Keeps the model's turns of each agent case that passes. */
  readonly record?: boolean;
  /** With `record`, runs live only the cases whose recording is stale or missing. */
  readonly stale?: boolean;
  readonly targetUrl?: string;
  readonly targetCommand?: string;
  readonly tags?: readonly string[];
  /** From 0 to 1. */
  readonly minPassRate?: number;
  /** How many times each case runs. */
  readonly repeat?: number;
  /** The share of its runs that a case must pass, from 0 to 1. */
  readonly minCaseRate?: number;
  /** Plan, and run nothing. */
  readonly dryRun?: boolean;
  readonly failFast?: boolean;
  /** False writes no trace. */
  readonly trace?: boolean;
}

const workspaceOf = ({ root = '.', configFile }: CommonOptions): Workspace =>
  openWorkspace(resolve(root), configFile && resolve(configFile));

const choiceOf = ({ root, paths, configFile }: LintOptions, env: Environment): Choice =>
  chooseParts({ cwd: resolve(), root, paths, configFile: configFile ? resolve(configFile) : undefined }, env);

/** Runs Tier 1. Rejects with `UsageError` for bad options or config, or when there is nothing to check. */
export async function lint(options: LintOptions = {}): Promise<LintReport> {
  const { env = process.env, skill, rules, fix, dryRun } = options;
  const newSince = options.newSince === undefined ? undefined : { ref: options.newSince };
  const { lintParts } = await import('./lint/lint-parts.ts');
  return (await lintParts(choiceOf(options, env), { env, skill, rules, newSince, fix, dryRun }, [])).sections.tier1;
}

/** Compares each plugin with its last release. Rejects as `lint` does, and when there is no whole git history. */
export async function checkRelease({
  ref,
  env = process.env,
  ...options
}: ReleaseOptions = {}): Promise<ReleaseReport> {
  const { runTiers } = await import('./run.ts');
  const { release, errors = [] } = await runTiers(choiceOf(options, env), { tier1: { env }, release: { ref } });
  if (!release) throw new UsageError(errors.join('\n'));
  return release;
}

/** Runs Tier 1 and then the plugin's own code, in a sandbox. The report has both parts. Rejects as `lint` does. */
export async function probe(options: ProbeOptions = {}): Promise<Report> {
  const { env = process.env, skill, sandbox, online, signal } = options;
  const { runTiers } = await import('./run.ts');
  return runTiers(choiceOf(options, env), {
    tier1: { env, skill },
    probe: { sandbox, online, catchInterrupt: () => signal },
  });
}

/** Runs Tier 2, which checks the judge against the calibration samples. Rejects as `lint` does. */
export async function calibrate(options: CalibrateOptions = {}): Promise<DriftReport> {
  const { checkDrift } = await import('./calibrate/check-drift.ts');
  return checkDrift(workspaceOf(options), { ...options, env: options.env ?? process.env });
}

/** Runs golden cases. Settings that are not given come from `env`, then config. Rejects as `lint` does. */
export async function runCases({ paths, ...options }: CasesOptions = {}): Promise<CasesReport> {
  const { runGoldenCases } = await import('./run.ts');
  return runGoldenCases(workspaceOf(options), { ...options, dataset: paths, env: options.env ?? process.env });
}
