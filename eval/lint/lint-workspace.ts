import { join } from 'node:path';
import type { Environment } from '../core/environment.ts';
import { UsageError } from '../core/errors.ts';
import type { Finding, KnownFinding, LintReport, Skipped, StageReport } from '../core/lint-report.ts';
import type { Sections } from '../core/report.ts';
import { plural } from '../core/text.ts';
import { loadProject } from '../loader/load-project.ts';
import type { Project } from '../loader/model.ts';
import { Parsers } from '../loader/programs/parsers.ts';
import { KNOWN_FILE, type Workspace } from '../loader/workspace.ts';
import { withUnsaved } from '../source/file-system.ts';
import { reportPath } from '../source/paths.ts';
import { changedFiles, changedScope } from './changed-scope.ts';
import type { Earlier } from './earlier-findings.ts';
import { fingerprintsOf, toFindings, type RawFinding } from './findings.ts';
import { checkFiles, inspect, wasChecked } from './inspect.ts';
import { listPlugins, takeInventory } from './inventory.ts';
import { readKnown, writeKnown } from './known-file.ts';
import { matchKnown, uncheckedFiles } from './known-findings.ts';
import { pathScope, renamePaths, sortPaths } from './path-scope.ts';
import type { StageName } from './rule.ts';
import { findRule, stageOf } from './rules/index.ts';
import { findRepeats } from './same-faults.ts';
import { skillScope, type Scope } from './scope.ts';
import { settingsOf, type Settings } from './settings.ts';
import { runStages, type Stage, type StageResults } from './stage.ts';
import { summarize } from './summarize.ts';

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
  /** Hears of the parts that have ended, before each stage starts. */
  readonly onParts?: (sections: Sections) => void;
}

export interface LintRun {
  readonly sections: Sections & { readonly tier1: LintReport };
  /** Why a stage did not run. */
  readonly errors: readonly string[];
}

/** What every pass of one run shares. */
interface Run extends LintOptions {
  readonly workspace: Workspace;
  readonly parsers: Parsers;
  readonly stages: readonly Stage[];
  readonly settings: Settings;
  /** With `changed`, the files that differ. */
  readonly changedPaths?: readonly string[];
  /** A path in the root, as the report gives it. */
  readonly nameOf: (file: string) => string;
  readonly isChosen: (finding: { readonly rule: string }) => boolean;
}

interface Loaded {
  readonly project: Project;
  readonly inScope: Scope;
  /** Those of `paths` in which nothing is checked. */
  readonly unread: readonly string[];
}

/** Runs Tier 1, then each stage. Settings, comments and known findings apply to all their findings alike. */
export async function lintWorkspace(
  workspace: Workspace,
  options: LintOptions,
  stages: readonly Stage[] = [],
): Promise<LintRun> {
  const { root, config } = workspace;
  const { env, rules, changed, base = root } = options;
  for (const rule of rules ?? []) requireRule(rule, stages);
  // One set serves every pass of --fix, so that only the files it changes are parsed again.
  const parsers = options.parsers ?? new Parsers(env, root);
  try {
    return await lint({
      ...options,
      workspace,
      parsers,
      stages,
      settings: await settingsOf(config),
      changedPaths: changed === undefined ? undefined : await changedFiles(root, changed, env),
      nameOf: (file) => reportPath(base, join(root, file)) || '.',
      isChosen: ({ rule }) => rules?.includes(rule) ?? true,
    });
  } finally {
    if (!options.parsers) await parsers.close();
  }
}

async function lint(run: Run): Promise<LintRun> {
  const { workspace, parsers, env, settings, newSince, onParts } = run;
  const known = readKnown(workspace.files);
  const history = newSince && (await import('./earlier-findings.ts'));
  const earlierFiles = newSince && (await history?.openEarlier(workspace, newSince, env));

  let loaded = await load(run);
  const fixed = run.fix ? await fix(run, loaded) : undefined;
  if (fixed?.fixes.some(({ written }) => written)) loaded = await load(run);

  const { project, inScope } = loaded;
  const context = { workspace, project, parsers, env, inScope };
  let earlier: Promise<Finding[]> | undefined;
  const basis: Basis = {
    loaded,
    own: checkFiles(project),
    known,
    fixed,
    earlierTo: (today) => (earlier ??= earlierFiles && history?.findingsIn(earlierFiles, today, context, settings)),
  };
  // The known findings are written once, when all is known.
  const showSoFar =
    onParts && !run.updateKnown ? async (done: StageResults) => onParts(await assemble(run, basis, done)) : undefined;
  const { results, errors } = await runStages(run.stages, context, showSoFar);
  return { sections: await assemble(run, basis, results), errors };
}

/** What a report is made from, besides the stages' results. */
interface Basis {
  readonly loaded: Loaded;
  /** The findings of Tier 1's rules. */
  readonly own: readonly RawFinding[];
  readonly known: ReturnType<typeof readKnown>;
  readonly fixed?: Awaited<ReturnType<typeof fix>>;
  /** With `newSince`, the findings of that time. */
  earlierTo(today: readonly Finding[]): Promise<Finding[]> | undefined;
}

async function assemble(run: Run, basis: Basis, results: StageResults): Promise<LintRun['sections']> {
  const { workspace, settings, nameOf, isChosen } = run;
  const { loaded, known, fixed } = basis;
  const { project, inScope, unread } = loaded;
  const pass = inspect(project, settings, inScope, results, basis.own);
  const notes = [...(fixed?.notes ?? []), ...unread.map((path) => `Nothing to check in ${nameOf(path)}`)];
  const checked = takeInventory(project, inScope);
  if (pass.findings.length === 0 && isEmpty(checked)) notes.push(...explainEmpty(run, project));

  const chosen = pass.findings.filter(isChosen);
  const all = toFindings(chosen, project.sources);
  const { fresh: unknown, worse, gone } = matchKnown(all, known, project);
  notes.push(...reviewKnown(run, loaded, results, all, gone));
  const fresh = run.updateKnown && !run.dryRun ? [] : unknown;

  const old = matchKnown(all, (await basis.earlierTo(all)) ?? [], project);
  const news = new Set(fresh.filter((finding) => !old.excused.has(finding)));
  if (news.size < fresh.length) notes.push(`Left out ${plural(fresh.length - news.size, 'older finding')}`);
  const isAtRoot = (run.base ?? workspace.root) === workspace.root;
  // A fingerprint goes with the path that the report shows.
  const fingerprints = isAtRoot ? all.map(({ fingerprint }) => fingerprint) : fingerprintsOf(chosen, nameOf);
  const findings = all.flatMap((finding, index) => {
    const how = worse.get(finding) ?? old.worse.get(finding);
    const help = how ? `${how}; ${finding.help}` : finding.help;
    return news.has(finding) ? { ...finding, help, fingerprint: fingerprints[index] ?? '' } : [];
  });
  const claims = new Map(fingerprints.map((fingerprint, index) => [fingerprint, chosen[index]?.sameAs]));
  const repeats = findRepeats(findings, ({ fingerprint }) => claims.get(fingerprint) ?? []);

  const share = (stage: StageName | undefined, allSkipped: readonly Skipped[]): StageReport => {
    const own = <T extends { rule: string }>(list: readonly T[]) => list.filter((each) => stageOf(each) === stage);
    // What was skipped at the root may lie in any scope.
    const skipped = allSkipped.filter(({ file }) => file === '.' || inScope(file));
    return {
      ...summarize(own(findings), skipped.length, repeats),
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
  return isAtRoot ? sections : renamePaths(sections, nameOf);
}

/** Loads the root, as it would be with `drafts` saved, and works out what is reported on. */
async function load(run: Run, drafts?: ReadonlyMap<string, string>): Promise<Loaded> {
  const { workspace, settings, skill, paths, changedPaths } = run;
  const files = drafts ? withUnsaved(workspace.files, drafts) : workspace.files;
  const project = await loadProject({ ...workspace, files }, run.env, run.parsers);
  const { named, unread = [] } = paths ? sortPaths(workspace, project, settings, paths) : {};
  const inPaths = named ? pathScope(project, named, run.stages) : () => true;
  const scopes = [
    inPaths,
    skill === undefined ? [] : skillScope(project, skill, inPaths),
    changedPaths ? changedScope(project, changedPaths) : [],
  ].flat();
  const inScope: Scope = (file, line) => !settings.ignores(file) && scopes.every((scope) => scope(file, line));
  return { project, inScope, unread };
}

/** Only what is reported is fixed, but a fix may do harm anywhere. */
async function fix(run: Run, first: Loaded) {
  const { workspace, settings, dryRun = false, nameOf, isChosen } = run;
  const passOver = ({ project, inScope }: Loaded) => ({
    project,
    findings: inspect(project, settings, (file) => !settings.ignores(file)).findings.map((each) =>
      isChosen(each) && inScope(each.file, each.line) ? each : { ...each, fix: undefined },
    ),
  });
  const { fixFiles } = await import('./fix/fix-files.ts');
  return fixFiles(workspace.root, passOver(first), (drafts) => load(run, drafts).then(passOver), dryRun, nameOf);
}

/** A run that checked nothing must not pass, unless that is what it was asked for. Gives the notes on such a run. */
function explainEmpty({ workspace: { root }, changed, paths }: Run, project: Project): string[] {
  const [first] = project.unchecked;
  const aside = first ? `; ${first.file} is ${first.reason}` : '';
  if (isEmpty(takeInventory(project, () => true)))
    throw new UsageError(`found no plugin, marketplace, .claude folder or skill in ${root}${aside}`);
  if (changed !== undefined) return [`No plugin has changed since ${changed}`];
  if (paths) return [];
  throw new UsageError(`the config's "ignore" leaves nothing to check in ${root}`);
}

/** Writes the known findings anew, or else notes how many are `gone`. An entry that the run could not check stays. */
function reviewKnown(
  { workspace, skill, changed, paths, updateKnown, dryRun, nameOf, isChosen }: Run,
  { project, inScope }: Loaded,
  stages: StageResults,
  found: readonly Finding[],
  gone: readonly KnownFinding[],
): string[] {
  const isFileUnchecked = uncheckedFiles(workspace.files, project);
  const isUnchecked = (entry: KnownFinding) =>
    isFileUnchecked(entry.file) || !isChosen(entry) || !wasChecked(entry, stages);
  if (!updateKnown) {
    const { length } = gone.filter((entry) => inScope(entry.file) && !isUnchecked(entry));
    const count = plural(length, 'known finding is', 'known findings are');
    return length > 0 ? [`${count} gone; --update-known prunes the file`] : [];
  }
  const isNarrowed = skill !== undefined || changed !== undefined || paths !== undefined;
  const accepted = [...gone.filter((entry) => isUnchecked(entry) || (isNarrowed && !inScope(entry.file))), ...found];
  if (!dryRun) writeKnown(workspace.root, accepted);
  return [`${dryRun ? 'Would write' : 'Wrote'} ${plural(accepted.length, 'known finding')} to ${nameOf(KNOWN_FILE)}`];
}

/** A rule that cannot find anything in this run would always pass. */
function requireRule(rule: string, stages: readonly Stage[]): void {
  const { stage } = findRule(rule);
  if (stage && !stages.some(({ name }) => name === stage)) throw new UsageError(`the rule ${rule} needs --${stage}`);
}

const isEmpty = (checked: Record<string, number>): boolean => Object.values(checked).every((count) => count === 0);
