import type { Project } from '../loader/model.ts';
import { byPlace, runRules, type Detection } from './findings.ts';
import { RULES } from './rules/index.ts';
import type { Scope } from './scope.ts';
import type { Settings } from './settings.ts';
import { applySuppressions, findSuppressions } from './suppressions.ts';

/** Runs every rule, then applies comments, the scope and the config. The detections come in report order. */
export function inspect(
  project: Project,
  settings: Settings,
  inScope: Scope,
): { detections: Detection[]; suppressed: number } {
  const found = runRules(RULES, (rule) => {
    if ('check' in rule) return project.plugins.map((plugin) => rule.check(plugin, project));
    return 'checkProject' in rule ? [rule.checkProject(project)] : [];
  });
  const { silenced, unused } = applySuppressions(found, findSuppressions(project));
  const run = { project, ruleIds: RULES.map(({ id }) => id), unusedSuppressions: unused };
  const reviewed = runRules(RULES, (rule) => ('checkRun' in rule ? [rule.checkRun(run)] : []));

  const detections: Detection[] = [];
  let suppressed = 0;
  for (const detection of [...found, ...reviewed]) {
    const severity = settings.severityOf(detection);
    if (severity === 'off' || !inScope(detection.file, detection.line)) continue;
    if (silenced.has(detection)) suppressed++;
    else detections.push({ ...detection, severity });
  }
  return { detections: detections.sort(byPlace), suppressed };
}
