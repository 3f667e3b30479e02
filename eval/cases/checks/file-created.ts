import { findInFolder, requireInnerPath } from '../case-folder.ts';
import { refuse } from '../refusal.ts';
import { TEXTS_SCHEMA, type Expectation } from './check.ts';

export const fileCreated: Expectation = {
  schema: { description: "A path, or paths, that the target must create in the case's folder.", ...TEXTS_SCHEMA },
  compile: (data, _, startingFiles) =>
    data.oneOrMany().map((item) => {
      const path = requireInnerPath(item.string ?? '', item);
      if (startingFiles.includes(path))
        throw refuse(item, 'is a starting file, so it asserts nothing; use fileContains');
      return {
        needs: 'folder',
        test({ folder = '' }) {
          const found = findInFolder(folder, path);
          return typeof found === 'string' ? `fileCreated: ${found}` : undefined;
        },
      };
    }),
};
