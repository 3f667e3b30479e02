import type { Project } from '../loader/model.ts';
import { byPlace, runRules, type RawFinding } from './findings.ts';
import { RULES, stageOf } from './rules/index.ts';
import type { Scope } from './scope.ts';
import type { Settings } from './settings.ts';
import type { StageResults } from './stage.ts';
import { applySuppressions, findSuppressions } from './suppressions.ts';

/** Whether a run would have seen the findings of a rule. A stage's rules need the whole stage. */
export function wasChecked(named: { readonly rule: string }, stages: StageResults): boolean {
  const stage = stageOf(named);
  const result = stage && stages.get(stage);
  return !stage || (result?.skipped.length === 0 && !result.isPartial);
}

/** Runs Tier 1's rules. */
export const checkFiles = (project: Project): RawFinding[] =>
  runRules(RULES, (rule) => {
    if ('check' in rule) return project.plugins.map((plugin) => rule.check(plugin, project));
    return 'checkProject' in rule ? [rule.checkProject(project)] : [];
  });

/** Adds the stages' findings to Tier 1's `own`, and applies comments, the scope and the config, in report order. */
export function inspect(
  project: Project,
  settings: Settings,
  inScope: Scope,
  stages: StageResults = new Map(),
  own: readonly RawFinding[] = checkFiles(project),
): { findings: RawFinding[]; suppressed: RawFinding[] } {
  const found = [...own, ...[...stages.values()].flatMap(({ findings }) => findings)];
  const { silenced, unused } = applySuppressions(found, findSuppressions(project));
  const unusedSuppressions = unused.filter((comment) => wasChecked(comment, stages));
  const run = { project, ruleIds: RULES.map(({ id }) => id), unusedSuppressions };
  const reviewed = runRules(RULES, (rule) => ('checkRun' in rule ? [rule.checkRun(run)] : []));

  const findings: RawFinding[] = [];
  const suppressed: RawFinding[] = [];
  for (const finding of [...found, ...reviewed]) {
    const severity = settings.severityOf(finding);
    if (severity === 'off' || !inScope(finding.file, finding.line)) continue;
    if (silenced.has(finding)) suppressed.push(finding);
    else findings.push({ ...finding, severity });
  }
  return { findings: findings.sort(byPlace), suppressed };
}
