import { expect, test } from 'vitest';
import { hook } from '../../../eval/lint/examples.ts';
import { findingsOf } from '../../support/lint.ts';

test.each([
  [
    'a prompt before the session starts',
    hook({ type: 'prompt', prompt: 'Ready?' }, 'SessionStart'),
    ['hooks/hooks.json:7:21 critical unsupported-hook-type: SessionStart does not run hooks of type "prompt"'],
  ],
  [
    'http on Setup',
    hook({ type: 'http', url: 'https://example.com' }, 'Setup'),
    ['hooks/hooks.json:7:21 critical unsupported-hook-type: Setup does not run hooks of type "http"'],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

test.each([
  ['http on SessionEnd', hook({ type: 'http', url: 'https://example.com' }, 'SessionEnd')],
  ['an agent on SubagentStop', hook({ type: 'agent', prompt: 'Done?' }, 'SubagentStop')],
])('leaves alone: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});
