import { statSync, type Stats } from 'node:fs';
import { join, resolve } from 'node:path';
import { codeOf, UsageError } from '../core/errors.ts';
import { byCodePoint } from '../core/text.ts';
import { FileTree } from '../source/file-tree.ts';
import { matchPaths, splitGlob } from '../source/globs.ts';
import { nameOf, reportPath } from '../source/paths.ts';
import { describeAccessError } from '../source/source-file.ts';
import { TESTS_FOLDER } from './formats/document.ts';

export const DEFAULT_PATTERNS = ['evals/datasets/*.jsonl', 'evals/cases/*.json', '**/__tests__/*.eval.{yaml,yml}'];

/** Where authors keep trigger sets and skill-creator's evals. They cost money, so they run only when named. */
export const SKILL_EVAL_PATTERNS = ['**/evals.json', '**/{eval,evals}/{,*/}*{eval,trigger}*.json'];
export const PLUGIN_EVAL_PATTERNS = ['**/evals/*/**/{prompt.md,case.yaml}'];

export const isPluginEvalCase = (absolute: string): boolean =>
  /[\\/]evals[\\/].+[\\/](prompt\.md|case\.yaml)$/.test(absolute) && !absolute.includes(TESTS_FOLDER);

const CASE_FOLDERS = ['evals/datasets', 'evals/cases', 'datasets', 'cases'];
const IN_ANY_FOLDER = [...DEFAULT_PATTERNS, 'datasets/*.jsonl', 'cases/*.json', '*.jsonl', '*.eval.{yaml,yml}'];
/** Beside one of these, a JSON file is a manifest or a config and not a list of cases. */
const PROJECT_MARKS = ['package.json', 'config.json', '.claude-plugin', '.git', 'SKILL.md', 'evals'];
/** Copies of the project, recordings, schemas for editors, and the hidden files that editors and macOS leave beside a real one. */
const IGNORED = [
  '**/.claude/worktrees/**',
  '**/evals/recordings/**',
  '**/{*.schema,*-schema,*_schema,schema}.json',
  '**/.*.{json,jsonl,yaml,yml}',
];

/** Files, folders or globs, and the absolute folder that they start from. */
export interface CasePaths {
  readonly base: string;
  readonly paths: readonly string[];
}

/** The absolute paths of the case files, sorted. With nothing given, those in the default places under the root. */
export function findCaseFiles(root: string, given: CasePaths | undefined, warn: (message: string) => void): string[] {
  const search = (folder: string, patterns: readonly string[]) => searchFolder(root, folder, patterns, warn);
  const expand = (base: string, path: string) => {
    const absolute = resolve(base, path);
    const stats = statOf(absolute);
    if (stats && !stats.isDirectory()) return [absolute];
    const isProject = PROJECT_MARKS.some((mark) => statOf(join(absolute, mark)));
    const { base: start, glob, isGlob } = splitGlob(path);
    if (!stats && !isGlob) throw new UsageError(`${path} does not exist`);
    const [folder, patterns] = stats
      ? [absolute, [...IN_ANY_FOLDER, ...(isProject ? [] : ['*.json'])]]
      : [resolve(base, start), [glob]];
    const found = statOf(folder)?.isDirectory() ? search(folder, patterns) : [];
    if (found.length === 0 && stats) found.push(...search(folder, SKILL_EVAL_PATTERNS));
    if (found.length === 0) throw new UsageError(`no cases: ${path} has no case files`);
    return found;
  };
  const files = given ? given.paths.flatMap((path) => expand(given.base, path)) : search(root, DEFAULT_PATTERNS);
  return [...new Set(files)].sort((a, b) => byCodePoint(reportPath(root, a), reportPath(root, b)));
}

/** The absolute paths in a folder that fit the patterns. */
export function searchFolder(
  root: string,
  folder: string,
  patterns: readonly string[],
  warn: (message: string) => void,
): string[] {
  const tree = new FileTree(folder);
  const matches = matchPaths(patterns, IGNORED);
  const paths = tree.walk('');
  for (const { path, problem, cause } of tree.unreadable.values()) {
    const message = `${reportPath(root, join(folder, path)) || '.'} ${problem}`;
    if (cause === 'size') throw new UsageError(`${message}; name the case files`);
    warn(`no cases were looked for where ${message}`);
  }
  // A walk enters no folder twice and follows no link out of the tree, and a folder of cases may be such a link.
  const homes = [...CASE_FOLDERS, ...paths.filter((path) => nameOf(path) === TESTS_FOLDER)];
  for (const home of homes.filter((path) => statOf(join(folder, path))?.isDirectory()))
    for (const name of new FileTree(join(folder, home)).walk('', () => false)) paths.push(`${home}/${name}`);
  return paths.filter(matches).map((path) => join(folder, path));
}

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (codeOf(error) === 'ENOTDIR') return undefined;
    throw new UsageError(`${path} ${describeAccessError(error)}`);
  }
}
