import { basename, dirname, join } from 'node:path';
import type { CaseListReport } from '../../core/cases-report.ts';
import { UsageError } from '../../core/errors.ts';
import { groupBy } from '../../core/lists.ts';
import type { Workspace } from '../../loader/workspace.ts';
import { FileTree } from '../../source/file-tree.ts';
import { isInside, reportPath } from '../../source/paths.ts';
import type { Case, Suite } from '../case.ts';
import { PLUGIN_EVAL_PATTERNS, searchFolder, SKILL_EVAL_PATTERNS } from '../find-files.ts';
import { loadSuites } from '../load-suites.ts';
import { findPlugins, skillsOf } from '../own-skills.ts';

/** A suite that a plain `cases run` leaves alone, and the absolute folders of the skills that it is about. */
export interface OtherSuite {
  readonly listing: CaseListReport['suites'][number];
  readonly skills: readonly string[];
}

export const describeSuites = (cases: readonly Case[]): CaseListReport['suites'] =>
  [...groupBy(cases, ({ suite }) => suite)].map(([suite, own]) => ({
    ...suite,
    cases: own.map(({ id, line, tags }) => ({ id, line, tags })),
  }));

/** Trigger sets, skill-creator's evals, and the folders of `claude plugin eval`. A file that cannot be read is a warning. */
export function findOtherSuites(
  workspace: Workspace,
  loaded: readonly Suite[],
  warn: (message: string) => void,
): OtherSuite[] {
  const { root } = workspace;
  const found = searchFolder(root, root, [...SKILL_EVAL_PATTERNS, ...PLUGIN_EVAL_PATTERNS], () => {});
  const files = [...new Set(found)].filter((file) => !loaded.some((suite) => suite.file === reportPath(root, file)));
  const pluginEvals = files.filter((file) => !file.endsWith('.json'));
  const evals = files
    .filter((file) => file.endsWith('.json'))
    .flatMap((file) => {
      try {
        return loadSuites(workspace, [file], { warn });
      } catch (error) {
        if (!(error instanceof UsageError)) throw error;
        warn(error.message.split('\n')[0] ?? '');
        return [];
      }
    });
  return [
    ...evals.flatMap(({ file, cases, skill }) =>
      describeSuites(cases).map((listing) => ({
        listing: { ...listing, command: `skillgate cases run ${file} --target agent` },
        skills: skill?.folder === undefined ? [] : [skill.folder],
      })),
    ),
    ...pluginEvalSuites(root, pluginEvals),
  ];
}

/** A plugin's cases are about its only skill, or else those that they name. */
function pluginEvalSuites(root: string, files: readonly string[]): OtherSuite[] {
  if (files.length === 0) return [];
  const tree = new FileTree(root);
  const all = skillsOf(findPlugins(tree));
  const folders = new Set(files.map((file) => reportPath(root, dirname(file))));
  return [...groupBy(folders, (folder) => folder.replace(/((?:^|\/)evals)\/.*/, '$1'))].map(([home, cases]) => {
    const plugin = dirname(join(tree.root, home));
    const skills = all.filter(({ folder }) => isInside(plugin, folder));
    const texts = cases
      .flatMap((folder) => tree.walk(folder))
      .map((path) => `${path.slice(home.length)} ${tree.peek(path)?.text}`);
    const words = new Set(texts.flatMap((text) => text.split(/[^\p{L}\p{N}_-]+/u)));
    return {
      listing: {
        name: `${basename(plugin)}/evals`,
        file: home,
        format: 'plugin-eval',
        command: `claude plugin eval ${dirname(home)}`,
        cases: cases.map((folder) => ({ id: folder.slice(home.length + 1), line: 1, tags: [] })),
      },
      skills: skills
        .filter(({ names }) => skills.length === 1 || names.some((name) => words.has(name)))
        .map(({ folder }) => folder),
    };
  });
}
