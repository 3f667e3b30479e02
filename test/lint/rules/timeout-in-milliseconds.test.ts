import { expect, test } from 'vitest';
import { hook } from '../../../eval/lint/examples.ts';
import { findingsOf, severitiesOf } from '../../support/lint.ts';

test.each([
  [
    'a thousand',
    hook({ type: 'command', command: 'true', timeout: 1000 }),
    ['hooks/hooks.json:9:24 warning timeout-in-milliseconds: timeout is in seconds, so 1,000 is 17 minutes'],
  ],
  [
    'far too long to be seconds',
    hook({ type: 'command', command: 'true', timeout: 9999 }),
    ['hooks/hooks.json:9:24 warning timeout-in-milliseconds: timeout is in seconds, so 9,999 is 167 minutes'],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

test.each([
  ['ten minutes', hook({ type: 'command', command: 'true', timeout: 600 })],
  ['an hour', hook({ type: 'command', command: 'true', timeout: 3600 })],
])('leaves alone: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test('four days are meant as seconds', async () => {
  const hooks = { Stop: [{ hooks: [{ type: 'command', command: 'true', timeout: 345_600 }] }] };
  expect(await severitiesOf({ 'hooks/hooks.json': { hooks } })).toEqual([]);
});
