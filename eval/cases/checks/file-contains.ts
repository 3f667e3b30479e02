import { INPUT_LIMITS } from '../../source/limits.ts';
import { findInFolder, requireInnerPath } from '../case-folder.ts';
import { CaseError } from '../case.ts';
import { TEXTS_SCHEMA, type Check, type Expectation } from './check.ts';
import { collapse } from './plain-text.ts';

export const fileContains: Expectation = {
  schema: {
    description: "Path in the case's folder to a text, or texts, that the file must hold. White space is collapsed.",
    type: 'object',
    additionalProperties: TEXTS_SCHEMA,
  },
  compile: (data) =>
    data.members().flatMap((member) => {
      const path = requireInnerPath(member.key, member);
      return member.oneOrMany().map(({ string = '' }) => holds(path, string));
    }),
};

const holds = (path: string, part: string): Check => ({
  needs: 'folder',
  test({ folder = '', show }) {
    const tree = findInFolder(folder, path);
    if (typeof tree === 'string') return `fileContains: ${tree}`;
    const file = tree.read(path, INPUT_LIMITS.dataBytes);
    if (!file) throw new CaseError(`fileContains: ${show(path)} ${tree.unreadable.get(path)?.problem}`);
    return collapse(file.text).includes(collapse(part)) ? undefined : `fileContains: ${show(path)} lacks ${show(part)}`;
  },
});
