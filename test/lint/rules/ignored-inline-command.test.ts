import { expect, test } from 'vitest';
import { skillRunning } from '../../../eval/lint/examples.ts';
import { described, SKILL } from '../../support/documents.ts';
import { findingsOf } from '../../support/lint.ts';

test.each([
  ['DAY=!`date`', '4:5', '='],
  ['**Day:**!`date`', '4:9', '*'],
  ['```sh\nrelease (!`date`)\n```', '5:10', '('],
])('finds %j', async (body, place, sign) => {
  expect(await findingsOf({ [SKILL]: described('', body) })).toEqual([
    `${SKILL}:${place} warning ignored-inline-command: "date" is not run, since "${sign}" comes just before the "!"`,
  ]);
});

test('in an agent', async () => {
  expect(await findingsOf({ 'agents/a.md': described('', 'Day: !`date`') })).toEqual([
    'agents/a.md:4:8 warning ignored-inline-command: "date" is not run, since an agent has no inline commands',
  ]);
});

test.each([
  [SKILL, 'Day: !`date`. Done!`make` is next.'],
  [SKILL, 'Write `a =!`b`, and never `` DAY=!`date` ``.'],
  ['agents/a.md', 'A skill may say:\n\n```markdown\nDay: !`date`\n```'],
  [SKILL, '```markdown\nDAY=!`date`\n```'],
])('allows in %s: %j', async (path, body) => {
  expect(await findingsOf({ [path]: described('', body) })).toEqual([]);
});

test('a block that the host runs is shell code, whatever it holds', async () => {
  expect(await findingsOf(skillRunning('```!\necho hi:!`date`\n```'))).toEqual([]);
});
