import type { Project } from '../loader/model.ts';
import { byPlace, runRules, type RawFinding } from './findings.ts';
import { RULES } from './rules/index.ts';
import type { Scope } from './scope.ts';
import type { Settings } from './settings.ts';
import { applySuppressions, findSuppressions } from './suppressions.ts';

/** Runs every rule, then applies comments, the scope and the config. The findings come in report order. */
export function inspect(
  project: Project,
  settings: Settings,
  inScope: Scope,
): { findings: RawFinding[]; suppressed: number } {
  const found = runRules(RULES, (rule) => {
    if ('check' in rule) return project.plugins.map((plugin) => rule.check(plugin, project));
    return 'checkProject' in rule ? [rule.checkProject(project)] : [];
  });
  const { silenced, unused } = applySuppressions(found, findSuppressions(project));
  const run = { project, ruleIds: RULES.map(({ id }) => id), unusedSuppressions: unused };
  const reviewed = runRules(RULES, (rule) => ('checkRun' in rule ? [rule.checkRun(run)] : []));

  const findings: RawFinding[] = [];
  let suppressed = 0;
  for (const finding of [...found, ...reviewed]) {
    const severity = settings.severityOf(finding);
    if (severity === 'off' || !inScope(finding.file, finding.line)) continue;
    if (silenced.has(finding)) suppressed++;
    else findings.push({ ...finding, severity });
  }
  return { findings: findings.sort(byPlace), suppressed };
}
