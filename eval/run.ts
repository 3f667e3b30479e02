import type { DriftOptions } from './calibrate/check-drift.ts';
import type { CasesOptions } from './cases/run/run-cases.ts';
import type { CasesReport } from './core/cases-report.ts';
import { UsageError } from './core/errors.ts';
import { assembleReport, type Report } from './core/report.ts';
import type { FailOn } from './core/verdict.ts';
import type { LintOptions } from './lint/lint-workspace.ts';
import type { Stage } from './lint/stage.ts';
import type { Choice } from './loader/choose-parts.ts';
import type { Workspace } from './loader/workspace.ts';
import type { ProbeOptions } from './probe/probe-stage.ts';
import type { ReleaseOptions } from './release/release-stage.ts';

/** A tier runs when its options are given. */
export interface TierPlan {
  readonly tier1?: LintOptions;
  /** These two follow Tier 1. */
  readonly release?: ReleaseOptions;
  readonly probe?: ProbeOptions;
  readonly tier2?: DriftOptions;
  readonly failOn?: FailOn;
}

/** In the order in which they run. */
async function stagesOf({ release, probe }: TierPlan): Promise<Stage[]> {
  const stages: Stage[] = [];
  if (release) stages.push((await import('./release/release-stage.ts')).releaseStage(release));
  if (probe) stages.push((await import('./probe/probe-stage.ts')).probeStage(probe));
  return stages;
}

/** Runs Tier 1 and its stages, then Tier 2. When both are asked for, one that cannot start does not cost the other its result. */
export async function runTiers(choice: Choice, plan: TierPlan): Promise<Report> {
  const errors: string[] = [];
  const attempt = async <O, R>(tier: number, options: O | undefined, run: (options: O) => Promise<R>) => {
    try {
      return options === undefined ? undefined : await run(options);
    } catch (error) {
      if (!(error instanceof UsageError && plan.tier1 && plan.tier2)) throw error;
      errors.push(`Tier ${tier}: ${error.message}`);
      return undefined;
    }
  };
  const linted = await attempt(1, plan.tier1, async (options) =>
    (await import('./lint/lint-parts.ts')).lintParts(choice, options, await stagesOf(plan)),
  );
  errors.push(...(linted?.errors ?? []));
  const tier2 = await attempt(2, plan.tier2, async (options) =>
    (await import('./calibrate/check-drift.ts')).checkDrift(choice.folder ?? choice.parts[0].workspace, options),
  );
  return assembleReport({ ...linted?.sections, ...(tier2 && { tier2 }) }, plan.failOn, errors);
}

/** Runs golden cases, and asks Tier 2 whether it has checked the judge on the rubrics that they use. */
export async function runGoldenCases(workspace: Workspace, options: CasesOptions): Promise<CasesReport> {
  const { runCases } = await import('./cases/run/run-cases.ts');
  return runCases(workspace, options, async (rubric, provider) =>
    (await import('./calibrate/rubric-record.ts')).findRecord(workspace, rubric, provider, options),
  );
}
