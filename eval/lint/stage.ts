// A stage follows Tier 1 on the same model. It gathers evidence that files alone do not give, and its rules read that.
import type { Environment } from '../core/environment.ts';
import { UsageError } from '../core/errors.ts';
import type { Skipped, StageReport } from '../core/lint-report.ts';
import type { Sections } from '../core/report.ts';
import type { Project } from '../loader/model.ts';
import type { Parsers } from '../loader/programs/parsers.ts';
import type { Workspace } from '../loader/workspace.ts';
import { runRules, type RawFinding } from './findings.ts';
import type { StageName, StageRule } from './rule.ts';
import type { Scope } from './scope.ts';

export interface StageContext {
  readonly workspace: Workspace;
  /** As it is after `--fix`. */
  readonly project: Project;
  readonly parsers: Parsers;
  readonly env: Environment;
  /** Findings outside it are dropped, so work outside it may be left out. */
  readonly inScope: Scope;
}

export interface StageResult {
  readonly findings: readonly RawFinding[];
  /** Any entry leaves the stage with no verdict. */
  readonly skipped: readonly Skipped[];
  /** Something went unchecked though nothing is `skipped`, so comments and known findings may still be needed. */
  readonly isPartial?: boolean;
  /** Makes the stage's part of the report, once settings, comments and known findings have been applied. */
  report(shared: StageReport): Sections;
}

export interface Stage {
  readonly name: StageName;
  /** A `UsageError` goes into the report's `errors`, and costs the other parts nothing. */
  run(context: StageContext): Promise<StageResult>;
}

export type StageResults = ReadonlyMap<StageName, StageResult>;

/** `beforeEach` gets the results so far. */
export async function runStages(
  stages: readonly Stage[],
  context: StageContext,
  beforeEach?: (results: StageResults) => Promise<void>,
): Promise<{ results: StageResults; errors: string[] }> {
  const results = new Map<StageName, StageResult>();
  const errors: string[] = [];
  for (const stage of stages) {
    await beforeEach?.(results);
    try {
      results.set(stage.name, await stage.run(context));
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      errors.push(`--${stage.name}: ${error.message}`);
    }
  }
  return { results, errors };
}

/** Runs each rule on each piece of evidence. */
export const runStageRules = <Evidence>(
  rules: readonly StageRule<Evidence>[],
  evidence: readonly Evidence[],
  project: Project,
): RawFinding[] => runRules(rules, (rule) => evidence.map((each) => rule.checkEvidence(each, project)));
