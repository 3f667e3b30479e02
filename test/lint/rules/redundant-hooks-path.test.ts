import { expect, test } from 'vitest';
import { hook, manifestWith } from '../../../eval/lint/examples.ts';
import { findingsOf } from '../../support/lint.ts';

test.each([
  [
    'in a list',
    { ...hook('true'), ...manifestWith({ hooks: ['./hooks/hooks.json'] }) },
    [
      '.claude-plugin/plugin.json:4:5 warning redundant-hooks-path: the manifest names hooks/hooks.json, which older hosts then load twice and reject',
    ],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

test.each([
  [
    'a second file',
    { ...hook('true'), 'hooks/more.json': { hooks: {} }, ...manifestWith({ hooks: './hooks/more.json' }) },
  ],
])('leaves alone: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});
