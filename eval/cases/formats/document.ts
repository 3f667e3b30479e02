import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { UsageError } from '../../core/errors.ts';
import { listChoices } from '../../core/text.ts';
import { Data } from '../../source/data.ts';
import { parseFrontMatter } from '../../source/front-matter.ts';
import { requireJson } from '../../source/json.ts';
import { formatLocation } from '../../source/location.ts';
import { joinPath, nameOf, parentOf } from '../../source/paths.ts';
import { followPointer } from '../../source/schema.ts';
import { requireSource, type SourceFile } from '../../source/source-file.ts';
import { requireYaml } from '../../source/yaml.ts';
import type { Selection } from '../case.ts';

export const TESTS_FOLDER = '__tests__';

const READERS: Readonly<Record<string, (file: SourceFile) => Data>> = {
  yaml: requireYaml,
  yml: requireYaml,
  json: requireJson,
  md: readMarkdown,
};

/**
 * Reads the document `name` that a suite is about, and gives a way to select from it. It lies beside the `__tests__`
 * folder, or else beside a suite that is in no such folder.
 */
export function openDocument(suite: string, folder: string, name: string): (pointer: string) => Selection {
  const up = basename(folder) === TESTS_FOLDER ? '..' : '.';
  const endings = Object.keys(READERS);
  const names = endings.some((ending) => name.endsWith(`.${ending}`)) ? [name] : endings.map((end) => `${name}.${end}`);
  const found = names.filter(
    (each) => (up === '..' || each !== nameOf(suite)) && statSync(join(folder, up, each), { throwIfNoEntry: false }),
  );
  const [own] = found;
  if (own === undefined)
    throw new UsageError(`${suite}: there is no ${listChoices(names)} beside ${up === '..' ? TESTS_FOLDER : 'it'}`);
  if (found.length > 1)
    throw new UsageError(`${suite}: it could be about ${listChoices(found)}; name it ${own}.eval.yaml to choose`);
  const file = requireSource(join(folder, up, own), joinPath(parentOf(suite), `${up}/${own}`));
  const root = (READERS[own.slice(own.lastIndexOf('.') + 1)] ?? requireYaml)(file);
  return (pointer) => {
    if (pointer === '' || pointer === '/') return { pointer, value: root.value, text: file.text };
    const { value, path } = followPointer(root, pointer);
    // A list has a `length` in JavaScript, but not in JSON.
    const isListLength = path.at(-1) === 'length' && Array.isArray(followPointer(root, pointer.slice(0, -7)).value);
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
