// What a set of fixes would make worse, and which files' fixes are to blame.
import { groupBy, keptIn } from '../../core/lists.ts';
import type { Hook, Plugin, Project } from '../../loader/model.ts';
import { rangeOf } from '../../source/location.ts';
import { childPath, foldersAbove, parentOf } from '../../source/paths.ts';
import { runRules, type RawFinding } from '../findings.ts';
import { RULES } from '../rules/index.ts';

/** One run of the rules. */
export interface Pass {
  readonly project: Project;
  readonly findings: readonly RawFinding[];
}

/** The files whose fixes must be left out, each with what those would do. */
export function findHarm(before: Pass, after: Pass, changed: ReadonlySet<string>): Map<string, string> {
  // A run bit is not rehearsed, so its finding is still there.
  const isLeft = ({ fix }: RawFinding) => !(fix?.kind === 'run-bit' && changed.has(fix.file));
  const suspectsFor = suspectFinder(after.project, changed);
  const harm = new Map<string, string>();
  const blame = (files: readonly string[], effect: string) => {
    for (const suspects of new Set(files.map(suspectsFor))) for (const path of suspects) harm.set(path, effect);
  };
  blame(switchedOnBroken(before.project, after.project, changed, isLeft), 'switch on a broken hook');
  const added = newFindings(before.findings, after.findings.filter(isLeft));
  for (const [rule, findings] of groupBy(added, (each) => each.rule))
    blame(
      findings.map(({ file }) => file),
      `bring another finding [${rule}]`,
    );
  return harm;
}

function newFindings(before: readonly RawFinding[], after: readonly RawFinding[]): RawFinding[] {
  const kindOf = ({ rule, file }: RawFinding) => `${rule} ${file}`;
  const allowance = groupBy(before, kindOf);
  return after.filter((each) => each.severity !== 'info' && !allowance.get(kindOf(each))?.pop());
}

/** Each hook with the scripts that it reaches, and a text that changes when it would fire on, or run, something else. */
function wiringOf({ hooks, programs }: Plugin): { hook: Hook; scripts: string[]; wiring: string }[] {
  const starts = programs.scripts.flatMap(({ path, starts }) => starts.map(({ command }) => ({ path, command })));
  const byHandler = groupBy(starts, ({ command }) => command?.owner);
  return hooks.map((hook) => {
    const { handler, group } = hook;
    const scripts = [...new Set(byHandler.get(handler)?.map(({ path }) => path))].sort();
    const wiring = JSON.stringify([handler.file.path, handler.path, group.get('matcher').value, scripts]);
    return { hook, scripts, wiring };
  });
}

/**
 * A hook that never starts lets every call through, and one that starts and breaks may block them all. So a hook that
 * keeps a CRITICAL, even one that the config or a comment hides, keeps its wiring and its scripts as they are.
 */
function switchedOnBroken(
  before: Project,
  after: Project,
  changed: ReadonlySet<string>,
  isLeft: (finding: RawFinding) => boolean,
): string[] {
  const earlier = new Set(before.plugins.flatMap(wiringOf).map(({ wiring }) => wiring));
  return after.plugins.flatMap((plugin) => {
    const touched = wiringOf(plugin).flatMap(({ hook: { handler }, scripts, wiring }) => {
      const files = [...(earlier.has(wiring) ? [] : [handler.file.path]), ...scripts.filter((s) => changed.has(s))];
      return files.length > 0 ? [{ handler, scripts, files }] : [];
    });
    if (touched.length === 0) return [];
    const findings = runRules(RULES, (rule) => ('check' in rule ? [rule.check(plugin, after)] : []));
    const critical = groupBy(
      findings.filter((finding) => finding.severity === 'critical' && isLeft(finding)),
      ({ file }) => file,
    );
    return touched.flatMap(({ handler: { file, span }, scripts, files }) => {
      const { line, column, endLine, endColumn } = rangeOf(file, span.start, span.end);
      const inHandler = (at: RawFinding) =>
        (at.line - line || at.column - column) >= 0 && (at.line - endLine || at.column - endColumn) < 0;
      return scripts.some((path) => critical.has(path)) || critical.get(file.path)?.some(inHandler) ? files : [];
    });
  });
}

/**
 * For harm in a file, the changed files that most likely did it: that file, else those that run it, else the nearest
 * manifests, since only they load more files, else the nearest of any kind. Harm that outlasts them blames the next.
 */
function suspectFinder({ plugins }: Project, changed: ReadonlySet<string>): (file: string) => readonly string[] {
  const scripts = groupBy(
    plugins.flatMap(({ programs }) => programs.scripts),
    ({ path }) => path,
  );
  const below = new Map<string, { manifests: string[]; all: string[] }>();
  for (const path of changed) {
    for (const folder of foldersAbove(path)) {
      const files = keptIn(below, folder, () => ({ manifests: [], all: [] }));
      files.all.push(path);
      if (parentOf(path) === childPath(folder, '.claude-plugin')) files.manifests.push(path);
    }
  }
  return (file) => {
    const runners = (scripts.get(file) ?? []).flatMap(({ reachedFrom }) => [...reachedFrom]);
    const near = [file, ...foldersAbove(file)].flatMap((folder) => below.get(folder) ?? []);
    const choices = [
      changed.has(file) ? [file] : [],
      runners.filter((path) => changed.has(path)),
      ...near.map(({ manifests }) => manifests),
      ...near.map(({ all }) => all),
    ];
    return choices.find((paths) => paths.length > 0) ?? [];
  };
}
