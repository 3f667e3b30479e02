import { existsSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { UsageError } from '../../core/errors.ts';
import { listChoices, quote } from '../../core/text.ts';
import { Data } from '../../source/data.ts';
import { FileTree } from '../../source/file-tree.ts';
import { parseFrontMatter } from '../../source/front-matter.ts';
import { requireJson } from '../../source/json.ts';
import { formatLocation } from '../../source/location.ts';
import { nameOf, reportPath } from '../../source/paths.ts';
import { followPointer } from '../../source/schema.ts';
import { requireSource, type SourceFile } from '../../source/source-file.ts';
import { requireYaml } from '../../source/yaml.ts';
import type { Selection, SuiteHead } from '../case.ts';
import type { CheckContext } from '../checks/check.ts';
import type { OwnSkill } from '../own-skills.ts';

export const TESTS_FOLDER = '__tests__';

const READERS: Readonly<Record<string, (file: SourceFile) => Data>> = {
  yaml: requireYaml,
  yml: requireYaml,
  json: requireJson,
  md: readMarkdown,
};

export const DOCUMENT_ENDINGS = Object.keys(READERS);

export interface SuiteContext extends CheckContext {
  readonly root: string;
  /** The skills under the root, which are looked for on first use. */
  skills(): readonly OwnSkill[];
  /** Gives `name` if no other suite of the run has it, and else `fallback`. */
  claim(name: string, fallback: string): string;
  warn(message: string): void;
  /** Hears of a suite outside `__tests__` whose document is not found, which is otherwise refused. */
  readonly onStray?: (problem: string) => void;
}

/** Reads the document `name` that a suite is about, and gives a way to select from it. */
export function openDocument(
  suite: SuiteHead,
  name: string,
  context: SuiteContext,
): { path?: string; select(pointer: string): Selection } {
  const endings = DOCUMENT_ENDINGS;
  const names = endings.some((ending) => name.endsWith(`.${ending}`)) ? [name] : endings.map((end) => `${name}.${end}`);
  const isStray = basename(context.folder) !== TESTS_FOLDER;
  const found = (isStray ? findForStray(suite, names, context) : filesIn(dirname(context.folder), names)).map(
    (absolute) => ({ absolute, path: reportPath(context.root, absolute) }),
  );
  const [own] = found;
  if (own === undefined) {
    const place = isStray ? `it, or in a folder of the project named ${quote(suite.module)}` : TESTS_FOLDER;
    const problem = `${suite.file}: there is no ${listChoices(names)} beside ${place}`;
    if (!isStray || !context.onStray) throw new UsageError(problem);
    context.onStray(problem);
    return { select: (pointer) => ({ pointer, value: undefined, text: '' }) };
  }
  if (found.length > 1) {
    const advice = isStray
      ? `move it to the ${TESTS_FOLDER} folder of one`
      : `name it ${nameOf(own.path)}.eval.yaml to choose`;
    const choices = found.map(({ path }) => (isStray ? path : nameOf(path)));
    throw new UsageError(`${suite.file}: it could be about ${listChoices(choices)}; ${advice}`);
  }
  const file = requireSource(own.absolute, own.path);
  return { path: own.path, select: selectorOf(file, (READERS[extname(own.path).slice(1)] ?? requireYaml)(file)) };
}

const filesIn = (folder: string, names: readonly string[]): string[] =>
  names.map((name) => join(folder, name)).filter((path) => existsSync(path));

/** A candidate that lives elsewhere is about the document beside it, or else the one in its module's folder. */
function findForStray({ file, module }: SuiteHead, names: readonly string[], { folder, root }: SuiteContext): string[] {
  const beside = filesIn(folder, names).filter((path) => basename(path) !== nameOf(file));
  if (beside.length > 0) return beside;
  return new FileTree(root)
    .walk('')
    .filter((path) => names.some((name) => `/${path}`.endsWith(`/${module}/${name}`)))
    .map((path) => join(root, path));
}

function selectorOf(file: SourceFile, root: Data): (pointer: string) => Selection {
  const fieldsHaveNoName = file.path.endsWith('.md') && !root.get('frontmatter').exists;
  return (pointer) => {
    if (pointer === '' || pointer === '/') return { pointer, value: root.value, text: file.text };
    const steps = fieldsHaveNoName ? pointer.replace(/^\/frontmatter(?=\/)/, '') : pointer;
    const { value, path } = followPointer(root, steps);
    // A list has a `length` in JavaScript, but not in JSON.
    const isListLength = path.at(-1) === 'length' && Array.isArray(followPointer(root, steps.slice(0, -7)).value);
    return isListLength ? { pointer, value: undefined, text: '' } : { pointer, value, text: textOf(value) };
  };
}

function textOf(value: unknown): string {
  if (Array.isArray(value) && value.every((item) => typeof item === 'string')) return value.join('\n');
  return typeof value === 'string' ? value : value === null ? '' : (JSON.stringify(value) ?? '');
}

/** The fields as the host reads them, and the text after them as `body`. */
function readMarkdown(file: SourceFile): Data {
  const { fields, lost, problems, bodyStart } = parseFrontMatter(file);
  const [problem] = problems;
  if (lost && problem) {
    const cause = 'message' in problem ? problem.message : 'its fences are not where Claude Code looks for them';
    throw new UsageError(`${formatLocation(problem.at)}: invalid front matter: ${cause}`);
  }
  const whole = { start: 0, end: file.text.length };
  const value = { body: file.text.slice(bodyStart), ...(fields.value as object) };
  return new Data(file, value, () => ({ key: whole, value: whole }));
}
