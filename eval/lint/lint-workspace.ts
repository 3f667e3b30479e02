import { join } from 'node:path';
import type { Environment } from '../core/environment.ts';
import { UsageError } from '../core/errors.ts';
import type { Finding, LintReport, Severity, Skipped, StageReport } from '../core/lint-report.ts';
import type { Sections } from '../core/report.ts';
import { didYouMean } from '../core/suggest.ts';
import { plural, quote } from '../core/text.ts';
import { loadProject } from '../loader/load-project.ts';
import { Parsers } from '../loader/programs/parsers.ts';
import { KNOWN_FILE, type Workspace } from '../loader/workspace.ts';
import { withUnsaved } from '../source/file-system.ts';
import { reportPath } from '../source/paths.ts';
import { changedFiles, changedScope } from './changed-scope.ts';
import type { Earlier } from './earlier-findings.ts';
import { toFindings } from './findings.ts';
import { foldRepeats } from './fold-repeats.ts';
import { inspect, wasChecked } from './inspect.ts';
import { takeInventory } from './inventory.ts';
import { matchKnown, readKnown, uncheckedFiles, writeKnown, type KnownFinding } from './known-findings.ts';
import { listPlugins } from './list-plugins.ts';
import { findUnread, pathScope, renamePaths } from './path-scope.ts';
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
  /** Report on these files and folders, which are relative to the root. */
  readonly paths?: readonly string[];
  /** The absolute folder from which the report's paths start. By default, the root. */
  readonly base?: string;
  /** Report on these rules. */
  readonly rules?: readonly string[];
  /** Report only the Tier 1 findings that were not there then. */
  readonly newSince?: Earlier;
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
  const { env, skill, paths, rules, newSince, base = root, dryRun = false } = options;
  for (const rule of rules ?? []) requireRule(rule, stages);
  const known = readKnown(files);
  const settings = await settingsOf(workspace.config);
  const changed = options.changed === undefined ? undefined : await changedFiles(root, options.changed, env);
  const history = newSince && (await import('./earlier-findings.ts'));
  const earlierFiles = newSince && (await history?.openEarlier(workspace, newSince, env));
  const nameOf = (file: string) => reportPath(base, join(root, file)) || '.';
  const isChosen = ({ rule }: { rule: string }) => rules?.includes(rule) ?? true;
  const load = async (drafts?: ReadonlyMap<string, string>) => {
    const project = await loadProject(
      { ...workspace, files: drafts ? withUnsaved(files, drafts) : files },
      env,
      parsers,
    );
    const unread = paths ? findUnread(workspace, project, settings, paths) : [];
    const inPaths = paths
      ? pathScope(
          project,
          paths,
          stages.map(({ name }) => name),
        )
      : () => true;
    const scopes = [
      inPaths,
      skill === undefined ? [] : skillScope(project, skill, inPaths),
      changed ? changedScope(project, changed) : [],
    ].flat();
    const inScope: Scope = (file, line) => !settings.ignores(file) && scopes.every((scope) => scope(file, line));
    return { project, inScope, unread };
  };
  // Only what is reported is fixed, but a fix may do harm anywhere.
  const rehearse = ({ project, inScope }: typeof loaded) => {
    const { findings, suppressed } = inspect(project, settings, (file) => !settings.ignores(file));
    const chosen = findings.map((each) =>
      isChosen(each) && inScope(each.file, each.line) ? each : { ...each, fix: undefined },
    );
    return { project, findings: chosen, suppressed };
  };

  let loaded = await load();
  const fixer = options.fix ? await import('./fix/fix-files.ts') : undefined;
  const fixed = await fixer?.fixFiles(root, rehearse(loaded), (drafts) => load(drafts).then(rehearse), dryRun, nameOf);
  if (fixed?.fixes.some(({ written }) => written)) loaded = await load();
  const { project, inScope, unread } = loaded;
  const context = { workspace, project, parsers, env, inScope };
  const { results, errors } = await runStages(stages, context);
  const pass = inspect(project, settings, inScope, results);
  const notes = [...(fixed?.notes ?? []), ...unread.map((path) => `Nothing to check in ${nameOf(path)}`)];

  const checked = takeInventory(project, inScope);
  if (pass.findings.length === 0 && isEmpty(checked)) {
    const [first] = project.unchecked;
    const aside = first ? `; ${first.file} is ${first.reason}` : '';
    if (isEmpty(takeInventory(project, () => true)))
      throw new UsageError(`found no plugin, marketplace, .claude folder or skill in ${root}${aside}`);
    if (changed) notes.push(`No plugin has changed since ${options.changed}`);
    else if (!paths) throw new UsageError(`the config's "ignore" leaves nothing to check in ${root}`);
  }

  const chosen = pass.findings.filter(isChosen);
  const all = toFindings(chosen, project.sources);
  const { fresh: unknown, growth, gone } = matchKnown(all, known);
  const isFileUnchecked = uncheckedFiles(files, project);
  const isUnchecked = (entry: KnownFinding) =>
    isFileUnchecked(entry.file) || !isChosen(entry) || !wasChecked(entry, results);
  if (options.updateKnown) {
    const narrowed = skill !== undefined || changed !== undefined || paths !== undefined;
    const kept = gone.filter((entry) => isUnchecked(entry) || (narrowed && !inScope(entry.file)));
    const accepted: KnownFinding[] = [...kept, ...all];
    if (!dryRun) writeKnown(root, accepted);
    const count = plural(accepted.length, 'known finding');
    notes.push(`${dryRun ? 'Would write' : 'Wrote'} ${count} to ${nameOf(KNOWN_FILE)}`);
  } else {
    const count = gone.filter((entry) => inScope(entry.file) && !isUnchecked(entry)).length;
    if (count > 0)
      notes.push(`${plural(count, 'known finding is', 'known findings are')} gone; --update-known prunes the file`);
  }
  const fresh = options.updateKnown && !dryRun ? [] : unknown;

  const earlier = history && earlierFiles && (await history.findingsIn(earlierFiles, all, context, settings));
  const old = matchKnown(all, earlier ?? []);
  const news = new Set(fresh.filter((finding) => !old.excused.has(finding)));
  if (news.size < fresh.length) notes.push(`Left out ${plural(fresh.length - news.size, 'older finding')}`);
  // A fingerprint goes with the path that the report shows.
  const shown = base === root ? all : toFindings(chosen, project.sources, nameOf);
  const findings = all.flatMap((finding, index) => {
    const grown = growth.get(finding) ?? old.growth.get(finding);
    const help = grown ? `${grown}; ${finding.help}` : finding.help;
    return news.has(finding) ? { ...finding, help, fingerprint: shown[index]?.fingerprint ?? '' } : [];
  });

  const share = (stage: StageName | undefined, allSkipped: readonly Skipped[]): StageReport => {
    const own = <T extends { rule: string }>(list: readonly T[]) => list.filter((each) => stageOf(each) === stage);
    // What was skipped at the root may lie in any scope.
    const skipped = allSkipped.filter(({ file }) => file === '.' || inScope(file));
    return {
      ...summarize(foldRepeats(own(findings), RULES), skipped.length),
      skipped,
      known: own(all).length - own(fresh).length,
      suppressed: own(pass.suppressed).filter(isChosen).length,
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
  const sections: LintRun['sections'] = Object.assign({ tier1 }, ...parts);
  return { sections: base === root ? sections : renamePaths(sections, nameOf), errors };
}

/** A rule that cannot find anything in this run would always pass. */
function requireRule(rule: string, stages: readonly Stage[]): void {
  const ids = RULES.map(({ id }) => id);
  if (!ids.includes(rule))
    throw new UsageError(`no rule is named ${quote(rule)}; ${didYouMean(rule, ids) ?? '"skillgate rules" lists them'}`);
  const stage = stageOf({ rule });
  if (stage && !stages.some(({ name }) => name === stage)) throw new UsageError(`the rule ${rule} needs --${stage}`);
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
