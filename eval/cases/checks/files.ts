import { lookUp } from '../../core/objects.ts';
import type { Data } from '../../source/data.ts';
import { FileTree } from '../../source/file-tree.ts';
import { INPUT_LIMITS } from '../../source/limits.ts';
import { findInFolder, requireInnerPath } from '../case-folder.ts';
import { CaseError, type Check, type Subject } from '../case.ts';
import { refuse } from '../refusal.ts';
import { TEXTS_SCHEMA, type Expectation } from './check.ts';
import { collapse } from './compare.ts';

export const fileCreated: Expectation = {
  schema: { description: "A path, or paths, that the target must create in the case's folder.", ...TEXTS_SCHEMA },
  compile: (data, _, { startingFiles }) =>
    data.oneOrMany().map((item) => {
      const path = requireInnerPath(item.string ?? '', item);
      if (startingFiles.includes(path))
        throw refuse(item, 'is a starting file, so it asserts nothing; use fileContains');
      return {
        needs: 'folder',
        test(subject) {
          const found = findInFolder(...locate(path, subject));
          return typeof found === 'string' ? `fileCreated: ${found}` : undefined;
        },
      };
    }),
};

export const fileNotCreated: Expectation = {
  schema: { description: 'A path, or paths, at which there must be no file or folder afterwards.', ...TEXTS_SCHEMA },
  compile: (data) =>
    data.oneOrMany().map((item) => {
      const path = requireInnerPath(item.string ?? '', item);
      if (/[*?]/.test(path)) throw refuse(item, 'is a pattern, which no file would be named; give a path');
      return {
        needs: 'folder',
        test(subject) {
          const [folder, rest] = locate(path, subject);
          if (/^~\/|^\$|\$\{/.test(rest))
            throw new CaseError(`fileNotCreated: it cannot look for ${subject.show(path)}`);
          const entry = new FileTree(folder).find(rest);
          // On some disks, a name in another letter case is the same file.
          const isAbsent = entry.kind === 'missing' && entry.spelling === undefined;
          return isAbsent ? undefined : `fileNotCreated: ${subject.show(path)} is there`;
        },
      };
    }),
};

/** The folder that a path starts in, and the rest of it. */
function locate(path: string, { folder = '', output }: Subject): [folder: string, rest: string] {
  const filled = path.replaceAll('${CLAUDE_SESSION_ID}', (name) => output?.sessionId ?? name);
  const [start = '', ...rest] = filled.split('/');
  const place = lookUp(output?.places ?? {}, start);
  return place === undefined ? [folder, filled] : [place, rest.join('/')];
}

const BY_PATH = { type: 'object', additionalProperties: TEXTS_SCHEMA };
const TEXT_KEYS = ['text', 'content', 'contains', 'substring'];

export const fileContains: Expectation = {
  schema: {
    description:
      "Path in the case's folder to a text, or texts, that the file must hold; or {path, text}; or a list of these. White space is collapsed.",
    ...BY_PATH,
    type: ['object', 'array'],
    items: BY_PATH,
  },
  compile: (data) =>
    data
      .oneOrMany()
      .flatMap(pairsOf)
      .flatMap(([path, texts]) => texts.oneOrMany().map(({ string = '' }) => holds(path, string))),
};

/** `{"path": "a.txt", "text": "hello"}` is about one file, and not about two named "path" and "text". */
function pairsOf(data: Data): [path: string, texts: Data][] {
  const members = data.members();
  const path = data.get('path');
  const texts = members.find(({ key }) => TEXT_KEYS.includes(key));
  if (members.length === 2 && path.string !== undefined && texts) return [[requireInnerPath(path.string, path), texts]];
  return members.map((member) => [requireInnerPath(member.key, member), member]);
}

const holds = (path: string, part: string): Check => ({
  needs: 'folder',
  test(subject) {
    const { show } = subject;
    const [folder, rest] = locate(path, subject);
    const tree = findInFolder(folder, rest);
    if (typeof tree === 'string') return `fileContains: ${tree}`;
    const file = tree.read(rest, INPUT_LIMITS.dataBytes);
    if (!file) throw new CaseError(`fileContains: ${show(path)} ${tree.unreadable.get(rest)?.problem}`);
    return collapse(file.text).includes(collapse(part)) ? undefined : `fileContains: ${show(path)} lacks ${show(part)}`;
  },
});
