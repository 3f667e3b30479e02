import type { Environment } from '../core/environment.ts';
import { UsageError } from '../core/errors.ts';
import type { Finding, LintReport, Severity, Skipped, StageReport } from '../core/lint-report.ts';
import type { Sections } from '../core/report.ts';
import { plural } from '../core/text.ts';
import { loadProject } from '../loader/load-project.ts';
import { Parsers } from '../loader/programs/parsers.ts';
import { KNOWN_FILE, type Workspace } from '../loader/workspace.ts';
import { withUnsaved } from '../source/file-system.ts';
import { changedFiles, changedScope } from './changed-scope.ts';
import { toFindings } from './findings.ts';
import { foldRepeats } from './fold-repeats.ts';
import { inspect, wasChecked } from './inspect.ts';
import { takeInventory } from './inventory.ts';
import { matchKnown, readKnown, uncheckedFiles, writeKnown, type KnownFinding } from './known-findings.ts';
import { listPlugins } from './list-plugins.ts';
import type { StageName } from './rule.ts';
import { RULES, stageOf } from './rules/index.ts';
import { skillScope, type Scope } from './scope.ts';
import { settingsOf } from './settings.ts';
import { runStages, type Stage } from './stage.ts';

export interface LintOptions {
  readonly env: Environment;
  /** Those of the run before, which the caller closes. */
  readonly parsers?: Parsers;
  /** Report on one skill. */
  readonly skill?: string;
  /** Report on the plugins that differ from this git ref. */
  readonly changed?: string;
  /** Apply the fixes that are certainly right, and report what is left. */
  readonly fix?: boolean;
  /** Accept today's findings, so that later runs fail only on new ones. */
  readonly updateKnown?: boolean;
  /** Write nothing. */
  readonly dryRun?: boolean;
}

export interface LintRun {
  readonly sections: Sections & { readonly tier1: LintReport };
  /** Why a stage did not run. */
  readonly errors: readonly string[];
}

/** Runs Tier 1. */
export const lintWorkspace = async (workspace: Workspace, options: LintOptions): Promise<LintReport> =>
  (await lintInStages(workspace, options, [])).sections.tier1;

/** Runs Tier 1, then each stage. Settings, comments and known findings apply to all their findings alike. */
export async function lintInStages(
  workspace: Workspace,
  options: LintOptions,
  stages: readonly Stage[],
): Promise<LintRun> {
  // One set serves every pass of --fix, so that only the files it changes are parsed again.
  const parsers = options.parsers ?? new Parsers(options.env, workspace.root);
  try {
    return await lintWith(parsers, workspace, options, stages);
  } finally {
    if (!options.parsers) await parsers.close();
  }
}

async function lintWith(
  parsers: Parsers,
  workspace: Workspace,
  options: LintOptions,
  stages: readonly Stage[],
): Promise<LintRun> {
  const { root, files } = workspace;
  const { env, skill, dryRun = false } = options;
  const known = readKnown(files);
  const settings = await settingsOf(workspace.config);
  const changed = options.changed === undefined ? undefined : await changedFiles(root, options.changed, env);
  const load = async (drafts?: ReadonlyMap<string, string>) => {
    const project = await loadProject(
      { ...workspace, files: drafts ? withUnsaved(files, drafts) : files },
      env,
      parsers,
    );
    const scopes = [
      skill === undefined ? [] : skillScope(project, skill),
      changed ? changedScope(project, changed) : [],
    ].flat();
    const inScope: Scope = (file, line) => !settings.ignores(file) && scopes.every((scope) => scope(file, line));
    return { project, inScope };
  };
  const rehearse = ({ project, inScope }: typeof loaded) => ({ project, ...inspect(project, settings, inScope) });

  let loaded = await load();
  const fixer = options.fix ? await import('./fix/fix-files.ts') : undefined;
  const fixed = await fixer?.fixFiles(root, rehearse(loaded), (drafts) => load(drafts).then(rehearse), dryRun);
  if (fixed?.fixes.some(({ written }) => written)) loaded = await load();
  const { project, inScope } = loaded;
  const { results, errors } = await runStages(stages, { workspace, project, parsers, env, inScope });
  const pass = inspect(project, settings, inScope, results);
  const notes = fixed?.notes ?? [];

  const checked = takeInventory(project, inScope);
  if (pass.findings.length === 0 && isEmpty(checked)) {
    const [first] = project.unchecked;
    const aside = first ? `; ${first.file} is ${first.reason}` : '';
    if (isEmpty(takeInventory(project, () => true)))
      throw new UsageError(`found no plugin, marketplace, .claude folder or skill in ${root}${aside}`);
    if (!changed) throw new UsageError(`the config's "ignore" leaves nothing to check in ${root}`);
    notes.push(`No plugin has changed since ${options.changed}`);
  }

  const all = toFindings(pass.findings, project.sources);
  const { fresh, gone } = matchKnown(all, known);
  const isFileUnchecked = uncheckedFiles(files, project);
  const isUnchecked = (entry: KnownFinding) => isFileUnchecked(entry.file) || !wasChecked(entry, results);
  let findings = fresh;
  if (options.updateKnown) {
    const narrowed = skill !== undefined || changed !== undefined;
    const kept = gone.filter((entry) => isUnchecked(entry) || (narrowed && !inScope(entry.file)));
    const accepted: KnownFinding[] = [...kept, ...all];
    if (!dryRun) {
      writeKnown(root, accepted);
      findings = [];
    }
    notes.push(`${dryRun ? 'Would write' : 'Wrote'} ${plural(accepted.length, 'known finding')} to ${KNOWN_FILE}`);
  } else {
    const count = gone.filter((entry) => inScope(entry.file) && !isUnchecked(entry)).length;
    if (count > 0)
      notes.push(`${plural(count, 'known finding is', 'known findings are')} gone; --update-known prunes the file`);
  }

  const share = (stage: StageName | undefined, allSkipped: readonly Skipped[]): StageReport => {
    const own = <T extends { rule: string }>(list: readonly T[]) => list.filter((each) => stageOf(each) === stage);
    // What was skipped at the root may lie in any scope.
    const skipped = allSkipped.filter(({ file }) => file === '.' || inScope(file));
    return {
      ...summarize(foldRepeats(own(findings), RULES), skipped.length),
      skipped,
      known: own(all).length - own(findings).length,
      suppressed: own(pass.suppressed).length,
    };
  };
  const unchecked = project.unchecked.filter(({ file }) => inScope(file));
  const tier1 = {
    ...share(undefined, project.skipped),
    checked,
    ...listPlugins(project, inScope),
    ...(unchecked.length > 0 && { unchecked }),
    ...(fixed && { fixes: fixed.fixes }),
    notes,
  };
  const parts = [...results].map(([name, result]) => result.report(share(name, result.skipped)));
  return { sections: Object.assign({ tier1 }, ...parts), errors };
}

const isEmpty = (checked: Record<string, number>): boolean => Object.values(checked).every((count) => count === 0);

function summarize(
  findings: readonly Finding[],
  skipped: number,
): Pick<LintReport, 'verdict' | 'findings' | 'counts' | 'rules'> {
  const count = (wanted: Severity) => findings.filter(({ severity }) => severity === wanted).length;
  const counts = { critical: count('critical'), warning: count('warning'), info: count('info') };
  const used = new Set(findings.map(({ rule }) => rule));
  return {
    verdict: counts.critical > 0 ? 'fail' : skipped > 0 ? 'incomplete' : counts.warning > 0 ? 'warn' : 'pass',
    findings,
    counts,
    rules: Object.fromEntries(
      RULES.filter(({ id }) => used.has(id)).map(({ id, severity, why }) => [id, { severity, why }]),
    ),
  };
}
