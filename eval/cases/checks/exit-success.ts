import type { Expectation } from './check.ts';

export const exitSuccess: Expectation = {
  schema: { description: 'Whether the command or the agent must end in success.', type: 'boolean' },
  compile: ({ value: expected }) => [
    {
      needs: 'exit',
      test({ output }) {
        const failure = output?.failure;
        if (expected === (failure === undefined)) return undefined;
        return `exitSuccess: ${failure ?? 'the target succeeded, and was expected to fail'}`;
      },
    },
  ],
};
