import type { DriftOptions } from './calibrate/check-drift.ts';
import type { CasesOptions } from './cases/run/run-cases.ts';
import type { CasesReport } from './core/cases-report.ts';
import { UsageError } from './core/errors.ts';
import { assembleReport, type Inapplicable, type Report, type Sections } from './core/report.ts';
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
  /** The cases of this workspace that need no model. */
  readonly cases?: { readonly workspace: Workspace; readonly options: CasesOptions };
  /** When it is optional, it runs only where there is a sign of a judge. */
  readonly tier2?: DriftOptions & { readonly isOptional?: boolean };
  readonly inapplicable?: readonly Inapplicable[];
  readonly failOn?: FailOn;
  /** Hears of the parts that have ended, each time that another is about to start. */
  readonly onParts?: (sections: Sections) => void;
}

const NO_JUDGE = { part: 'Tier 2', reason: 'there are no rubrics' };

/** In the order in which they run. */
async function stagesOf({ release, probe }: TierPlan): Promise<Stage[]> {
  const stages: Stage[] = [];
  if (release) stages.push((await import('./release/release-stage.ts')).releaseStage(release, probe));
  if (probe) stages.push((await import('./probe/probe-stage.ts')).probeStage(probe));
  return stages;
}

/** Runs Tier 1 and its stages, the cases, and Tier 2. One that cannot start does not cost another its result. */
export async function runTiers(choice: Choice, plan: TierPlan): Promise<Report> {
  const { tier1, cases, tier2, failOn, onParts } = plan;
  const sections: Sections = {};
  const errors: string[] = [];
  const inapplicable = [...(plan.inapplicable ?? [])];
  const attempt = async (name: string, run: () => Promise<Sections>) => {
    onParts?.(sections);
    try {
      Object.assign(sections, await run());
    } catch (error) {
      if (!(error instanceof UsageError) || [tier1, cases, tier2].filter(Boolean).length === 1) throw error;
      errors.push(`${name}: ${error.message}`);
    }
  };
  if (tier1)
    await attempt('Tier 1', async () => {
      const { lintParts } = await import('./lint/lint-parts.ts');
      const linted = await lintParts(choice, { ...tier1, onParts }, await stagesOf(plan));
      errors.push(...linted.errors);
      return linted.sections;
    });
  if (cases)
    await attempt('Cases', async () => ({
      cases: await runGoldenCases(cases.workspace, { ...cases.options, withoutModel: true }),
    }));
  const workspace = choice.folder ?? choice.parts[0].workspace;
  if (tier2?.isOptional && !(await import('./calibrate/has-judge.ts')).hasJudge(workspace)) inapplicable.push(NO_JUDGE);
  else if (tier2)
    await attempt('Tier 2', async () => ({
      tier2: await (await import('./calibrate/check-drift.ts')).checkDrift(workspace, tier2),
    }));
  return { ...assembleReport(sections, failOn, errors), ...(inapplicable.length > 0 && { inapplicable }) };
}

/** Runs golden cases, and asks Tier 2 whether it has checked the judge on the rubrics that they use. */
export async function runGoldenCases(workspace: Workspace, options: CasesOptions): Promise<CasesReport> {
  const { runCases } = await import('./cases/run/run-cases.ts');
  return runCases(workspace, options, async (rubric, provider) =>
    (await import('./calibrate/rubric-record.ts')).findRecord(workspace, rubric, provider, options),
  );
}
