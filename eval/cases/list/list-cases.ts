import { resolve } from 'node:path';
import type { CaseListReport } from '../../core/cases-report.ts';
import { UsageError } from '../../core/errors.ts';
import { quote } from '../../core/text.ts';
import type { Workspace } from '../../loader/workspace.ts';
import { placeOf, type Case } from '../case.ts';
import { findCaseFiles } from '../find-files.ts';
import { casesOf, loadSuites, noCases } from '../load-suites.ts';
import { planCases, type PlanOptions } from '../plan.ts';
import { InstalledPlugins } from '../plugin/installed-plugins.ts';
import { findUncovered } from './find-uncovered.ts';
import { findUnreached } from './find-unreached.ts';
import { describeSuites, findOtherSuites } from './other-suites.ts';

/** `cases list`. */
export async function listCases(
  workspace: Workspace,
  options: PlanOptions & { requireSuites?: boolean },
): Promise<CaseListReport> {
  const { suites, cases, warnings, settings } = planCases(workspace, options);
  const isNarrowed = settings.dataset !== undefined || cases.length < casesOf(suites).length;
  const others = findOtherSuites(workspace, suites, (message) => void (isNarrowed || warnings.push(message)));
  const listed = [...describeSuites(cases), ...(isNarrowed ? [] : others.map(({ listing }) => listing))];
  const tested = [...suites.flatMap(({ skill }) => skill?.folder ?? []), ...others.flatMap(({ skills }) => skills)];
  const uncovered = await findUncovered(workspace, options.env, suites, new Set(tested));
  const plugins = await InstalledPlugins.find(workspace, options.env, { runsNothing: true });
  const unreached = isNarrowed ? [] : findUnreached(plugins, cases, ({ suite }) => resolve(workspace.root, suite.file));
  if (listed.length + uncovered.length + unreached.length === 0) throw noCases(suites);
  const verdict = options.requireSuites && uncovered.length > 0 ? 'fail' : listed.length > 0 ? 'pass' : 'incomplete';
  return { verdict, suites: listed, uncovered, unreached, warnings };
}

/** `cases validate`: checks one file, wherever it is. `file` is absolute. */
export function validateCases(workspace: Workspace, file: string): CaseListReport {
  const warnings: string[] = [];
  const warn = (message: string) => void warnings.push(message);
  const suites = loadSuites(workspace, [file], {
    warn,
    onStray: (problem) => warn(`${problem}, so it cannot be run from here`),
  });
  const cases = casesOf(suites);
  if (cases.length === 0) throw noCases(suites);
  warnings.push(...clashesOf(workspace, file, cases));
  return { verdict: 'pass', suites: describeSuites(cases), uncovered: [], warnings };
}

/** Only a warning, since a candidate may be meant to replace the file that it clashes with. */
function clashesOf(workspace: Workspace, file: string, cases: readonly Case[]): string[] {
  const warnings: string[] = [];
  const taken = placesOfIds(workspace, file, (problem) =>
    warnings.push(`its ids were not compared with the project's: ${problem}`),
  );
  const clashing = cases.filter(({ id }) => taken.has(id));
  return [...warnings, ...clashing.map(({ id }) => `the id ${quote(id)} is already used at ${taken.get(id)}`)];
}

/** Where each id of the project's cases is, but for those in the absolute `file`. */
export function placesOfIds(
  workspace: Workspace,
  file?: string,
  onProblem?: (problem: string) => void,
): Map<string, string> {
  const { root, config } = workspace;
  try {
    const paths = config.cases?.dataset;
    const others = findCaseFiles(root, paths && { base: root, paths }, () => {}).filter(
      (each) => each !== (file && resolve(file)),
    );
    return new Map(casesOf(loadSuites(workspace, others, { warn() {} })).map((each) => [each.id, placeOf(each)]));
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    onProblem?.(error.message.split('\n')[0] ?? '');
    return new Map();
  }
}
