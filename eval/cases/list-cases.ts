import type { CaseListReport } from '../core/cases-report.ts';
import { groupBy } from '../core/lists.ts';
import type { Workspace } from '../loader/workspace.ts';
import type { Case } from './case.ts';
import { findUncovered } from './find-uncovered.ts';
import { noCases } from './load-suites.ts';
import { planCases, type PlanOptions } from './plan.ts';

/** `cases list`. */
export function listCases(workspace: Workspace, options: PlanOptions & { requireSuites?: boolean }): CaseListReport {
  const { suites, cases, warnings } = planCases(workspace, options);
  const uncovered = findUncovered(workspace, suites);
  if (cases.length === 0 && uncovered.length === 0) throw noCases(suites);
  const verdict = options.requireSuites && uncovered.length > 0 ? 'fail' : cases.length > 0 ? 'pass' : 'incomplete';
  return { verdict, suites: describeSuites(cases), uncovered, warnings };
}

export const describeSuites = (cases: readonly Case[]): CaseListReport['suites'] =>
  [...groupBy(cases, ({ suite }) => suite)].map(([suite, own]) => ({
    ...suite,
    cases: own.map(({ id, line, tags }) => ({ id, line, tags })),
  }));
