import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { HOOK_EVENTS } from '../../eval/core/host/events.ts';
import { projectRoot } from '../support/cli.ts';
import { BEHAVIOURS } from '../support/hook-behaviours.ts';
import { ourOutcome } from '../support/runtime.ts';

describe.each(Object.entries(BEHAVIOURS))('%s', (event, rows) => {
  test.each(rows)('%s', async (_, handlers, outcome) => {
    expect(await ourOutcome(event, handlers)).toBe(outcome);
  });
});

test('the manual gives the size of the table, and names each event that it lacks', () => {
  const page = readFileSync(join(projectRoot, 'docs/hook-cases.md'), 'utf8');
  const [, named] = /docs alone:([^.]*)\./.exec(page);
  const lacking = Object.keys(HOOK_EVENTS).filter((event) => !BEHAVIOURS[event]);
  expect(named.match(/\w+/g)).toEqual(lacking.toSorted());
  expect(page).toContain(`A table of ${Object.values(BEHAVIOURS).flat().length} hook behaviours`);
});
