import { expect, test } from 'vitest';
import { hook } from '../../../eval/lint/examples.ts';
import { findingsOf } from '../../support/lint.ts';

test.each([
  [
    'an open group',
    hook('true', 'PreToolUse', '(Edit'),
    [
      'hooks/hooks.json:5:20 critical invalid-matcher: matcher "(Edit" is not a valid regular expression: unterminated group',
    ],
  ],
  [
    'a glob',
    hook('true', 'PreToolUse', '*.ts'),
    [
      'hooks/hooks.json:5:20 critical invalid-matcher: matcher "*.ts" is not a valid regular expression: nothing to repeat',
    ],
  ],
  [
    'a permission rule',
    hook('true', 'PreToolUse', 'Bash(*)'),
    [
      'hooks/hooks.json:5:20 critical invalid-matcher: matcher "Bash(*)" is not a valid regular expression: nothing to repeat',
    ],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

test.each([
  ['a lone star', hook('true', 'PreToolUse', '*')],
  ['file names on FileChanged', hook('true', 'FileChanged', '*.env')],
])('leaves alone: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test('an event that ignores its matcher still runs the hook', async () => {
  expect(await findingsOf(hook('true', 'Stop', '('))).toEqual([expect.stringContaining('warning ignored-matcher')]);
});
