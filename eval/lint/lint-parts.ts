import { isRecord } from '../core/objects.ts';
import type { Verdict } from '../core/verdict.ts';
import type { Choice } from '../loader/choose-parts.ts';
import { reportPath } from '../source/paths.ts';
import { lintWorkspace, type LintOptions, type LintRun } from './lint-workspace.ts';
import { UnreadPaths } from './path-scope.ts';
import type { Stage } from './stage.ts';

/** Lints each part by the settings of its own root, and joins the reports. */
export async function lintParts(choice: Choice, options: LintOptions, stages: readonly Stage[]): Promise<LintRun> {
  const { base, parts, folder, rootless } = choice;
  const runs: LintRun[] = [];
  const unread = [...rootless];
  // The parts of several roots are known only when they are joined.
  const onParts = parts.length + rootless.length === 1 ? options.onParts : undefined;
  for (const { workspace, paths } of parts) {
    try {
      runs.push(await lintWorkspace(workspace, { ...options, paths, base, onParts }, stages));
    } catch (error) {
      if (!(error instanceof UnreadPaths)) throw error;
      // Whoever names a folder that its root leaves out, such as a vendored plugin, wants it checked.
      if (folder) return lintWorkspace(folder, options, stages);
      unread.push(...error.paths);
    }
  }
  if (runs.length === 0) throw new UnreadPaths(unread);
  const notes = unread.map((path) => `Nothing to check in ${reportPath(base, path)}`);
  return [...runs, { sections: { tier1: { notes } } }].reduce((a, b) => join(a, b) as LintRun) as LintRun;
}

const WORST_FIRST: readonly Verdict[] = ['fail', 'incomplete', 'warn', 'pass'];

/** In these sections every list is of separate things, and every number outside a list is a count. */
function join(a: unknown, b: unknown, key?: string): unknown {
  if (a === undefined || b === undefined) return a ?? b;
  if (key === 'verdict') return WORST_FIRST.find((verdict) => verdict === a || verdict === b);
  if (Array.isArray(a) && Array.isArray(b)) return a.concat(b);
  if (typeof a === 'number' && typeof b === 'number') return a + b;
  if (!isRecord(a) || !isRecord(b)) return a;
  return Object.fromEntries(Object.keys({ ...a, ...b }).map((name) => [name, join(a[name], b[name], name)]));
}
