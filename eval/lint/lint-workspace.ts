import type { Environment } from '../core/environment.ts';
import { UsageError } from '../core/errors.ts';
import type { LintReport, Severity } from '../core/lint-report.ts';
import { lookUp } from '../core/records.ts';
import { loadProject } from '../loader/load-project.ts';
import type { Workspace } from '../loader/workspace.ts';
import { byPlace, runRules, toFindings } from './findings.ts';
import { takeInventory } from './inventory.ts';
import { RULES } from './rules/index.ts';
import { skillScope } from './scope.ts';

export interface LintOptions {
  readonly env: Environment;
  readonly skill?: string;
}

/** Runs Tier 1. */
export async function lintWorkspace(workspace: Workspace, { env, skill }: LintOptions): Promise<LintReport> {
  const project = await loadProject(workspace, env);
  const inScope = skill === undefined ? () => true : skillScope(project, skill);
  const findings = toFindings(
    runRules(RULES, project)
      .filter(({ file }) => inScope(file))
      .flatMap((detection) => {
        const severity = lookUp(project.config.rules ?? {}, detection.rule) ?? detection.severity;
        return severity === 'off' ? [] : [{ ...detection, severity }];
      })
      .sort(byPlace),
  );
  const checked = takeInventory(project, inScope);
  if (findings.length === 0 && Object.values(checked).every((count) => count === 0))
    throw new UsageError(`found no plugin, marketplace, .claude folder or skill in ${workspace.root}`);
  const skipped = project.plugins.flatMap(({ programs }) => programs.skipped).filter(({ file }) => inScope(file));
  const count = (wanted: Severity) => findings.filter(({ severity }) => severity === wanted).length;
  const counts = { critical: count('critical'), warning: count('warning'), info: count('info') };
  const used = new Set(findings.map(({ rule }) => rule));
  return {
    verdict: counts.critical > 0 ? 'fail' : skipped.length > 0 ? 'incomplete' : counts.warning > 0 ? 'warn' : 'pass',
    findings,
    counts,
    checked,
    skipped,
    rules: Object.fromEntries(
      RULES.filter(({ id }) => used.has(id)).map(({ id, severity, why }) => [id, { severity, why }]),
    ),
    known: 0,
    suppressed: 0,
    notes: [],
  };
}
