import type { DocumentCheck } from './check.ts';

/** 0 and false are values. */
export const notEmpty: DocumentCheck = {
  schema: { properties: {} },
  compile: () => ({
    test({ value, text }) {
      const empty = value === null || (typeof value === 'object' ? Object.keys(value).length === 0 : !text.trim());
      return empty ? 'the value is empty' : undefined;
    },
  }),
};
