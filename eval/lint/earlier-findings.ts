import type { Environment } from '../core/environment.ts';
import type { Finding } from '../core/lint-report.ts';
import { groupBy } from '../core/lists.ts';
import { loadProject } from '../loader/load-project.ts';
import type { Workspace } from '../loader/workspace.ts';
import { statusOf, withUnsaved, type FileSystem } from '../source/file-system.ts';
import { GitTrees } from '../source/git-tree.ts';
import { askGit, repositoryError } from '../source/git.ts';
import { reportPath } from '../source/paths.ts';
import { contentOf, requireSource } from '../source/source-file.ts';
import { forkPoint } from './changed-scope.ts';
import { toFindings } from './findings.ts';
import { inspect } from './inspect.ts';
import type { Settings } from './settings.ts';
import type { StageContext } from './stage.ts';

/** Where the branch left a git ref, or today's files but for one, which is as in `copy`. Both paths are absolute. */
export type Earlier = { readonly ref: string } | { readonly file: string; readonly copy: string };

/** The root as it was. Undefined when it did not exist yet. */
export async function openEarlier({ root, files }: Workspace, earlier: Earlier, env: Environment) {
  if ('copy' in earlier) {
    const text = contentOf(requireSource(earlier.copy, earlier.copy));
    const path = reportPath(root, earlier.file);
    return withUnsaved(files, new Map([[statusOf(files, path)?.real ?? path, text]]));
  }
  if ((await askGit(root, ['rev-parse', '--git-dir'], env)) === undefined)
    throw await repositoryError(root, env, `--new-since needs git, and ${root} in a git repository`);
  const commit = await forkPoint(root, earlier.ref, env);
  if (!commit) return undefined;
  const trees = new GitTrees(root, env);
  return trees.at(commit).finally(() => trees.close());
}

/** The findings that the earlier files have under today's config, each under the name that its file has today. */
export async function findingsIn(
  files: FileSystem,
  today: readonly Finding[],
  { workspace, env, parsers }: StageContext,
  settings: Settings,
): Promise<Finding[]> {
  const config = workspace.configData?.file;
  // What is wrong with a config that has changed, or that lies outside the root, may be new.
  const changedConfig = config && textOf(files, config.path) !== config.text;
  const project = await loadProject({ ...workspace, files }, env, parsers);
  const { findings } = inspect(project, settings, (file) => !(changedConfig && file === config.path));
  const renamed = findRenames(
    missingFrom(workspace.files, files, findings),
    missingFrom(files, workspace.files, today),
  );
  return toFindings(findings, project.sources, (file) => renamed.get(file) ?? file);
}

interface Text {
  readonly path: string;
  readonly text: string;
}

function textOf(files: FileSystem, path: string): string | undefined {
  const source = files.read(path, path);
  return 'problem' in source ? undefined : source.text;
}

/** The files with findings that `other` lacks. */
const missingFrom = (other: FileSystem, own: FileSystem, findings: readonly { file: string }[]): Text[] =>
  [...new Set(findings.map(({ file }) => file))]
    .filter((path) => !statusOf(other, path))
    .flatMap((path) => {
      const text = textOf(own, path);
      return text === undefined ? [] : { path, text };
    });

/** As in git, a renamed file keeps at least half of its lines. Git itself sees no rename until it is staged. */
function findRenames(gone: readonly Text[], added: readonly Text[]): Map<string, string> {
  const renamed = new Map<string, string>();
  const twins = groupBy(added, ({ text }) => text);
  for (const { path, text } of gone) {
    const twin = twins.get(text)?.shift();
    if (twin) renamed.set(path, twin.path);
  }
  const linesOf = (text: string) => new Set(text.split('\n').filter((line) => /\w/.test(line)));
  const left = new Map([...twins.values()].flat().map(({ path, text }) => [path, linesOf(text)]));
  for (const { path, text } of gone.filter((each) => !renamed.has(each.path))) {
    const before = [...linesOf(text)];
    const [best] = [...left]
      .map(([to, after]) => ({
        to,
        share: before.filter((line) => after.has(line)).length / Math.max(before.length, after.size, 1),
      }))
      .sort((a, b) => b.share - a.share);
    if (!best || best.share < 0.5) continue;
    renamed.set(path, best.to);
    left.delete(best.to);
  }
  return renamed;
}
