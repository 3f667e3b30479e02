import { resolve } from 'node:path';
import { isRecord } from '../../core/objects.ts';
import { TEXTS_SCHEMA, type Expectation } from './check.ts';
import { findDifference, fold } from './compare.ts';

export const decision: Expectation = {
  schema: {
    description: 'What Claude Code does after all matching hooks. deny is any way of blocking.',
    enum: ['deny', 'ask', 'allow', 'none'],
  },
  compile: ({ value: expected }) => [
    {
      needs: 'hooks',
      test({ output }) {
        const actual = output?.hooks?.decision;
        return actual === expected ? undefined : `decision: expected ${expected}, got ${actual}`;
      },
    },
  ],
};

export const updatedInput: Expectation = {
  schema: {
    description: "Fields that the tool's input must have after the hooks rewrite it, or null for no rewrite.",
    type: ['object', 'null'],
  },
  compile: ({ value: expected }) => [
    {
      needs: 'hooks',
      test({ output, folder = '', show }) {
        const actual = output?.hooks?.updatedInput;
        if (!isRecord(expected)) return actual && `updatedInput: the input was rewritten to ${show(actual)}`;
        if (!actual) return 'updatedInput: the input was not rewritten';
        return Object.entries(expected).flatMap(([key, value]) => {
          // A case cannot know the folder of its project.
          const isSamePath = key.endsWith('_path') && resolve(folder, String(value)) === actual[key];
          const difference = isSamePath ? undefined : findDifference(value, actual[key], show);
          return difference ? `updatedInput.${key}: ${difference}` : [];
        });
      },
    },
  ],
};

export const userSees: Expectation = {
  schema: {
    description: 'A text, or texts, that the hooks must show to the user; case is ignored. Or whether they show any.',
    ...TEXTS_SCHEMA,
    type: ['string', 'array', 'boolean'],
  },
  compile: (data) =>
    data.oneOrMany().map(({ value, string: part }) => ({
      needs: 'hooks',
      test({ output, show }) {
        const text = output?.hooks?.toUser ?? '';
        if (part !== undefined)
          return fold(text).includes(fold(part)) ? undefined : `userSees: ${show(text)} lacks ${show(part)}`;
        return (fold(text) !== '') === value
          ? undefined
          : `userSees: the user is shown ${value ? 'nothing' : show(text)}`;
      },
    })),
};

export const stops: Expectation = {
  schema: { description: 'Whether a hook must end the turn, with "continue": false.', type: 'boolean' },
  compile: ({ value: expected }) => [
    {
      needs: 'hooks',
      test: ({ output }) =>
        output?.hooks?.stops === expected ? undefined : `stops: ${expected ? 'no' : 'a'} hook ended the turn`,
    },
  ],
};
