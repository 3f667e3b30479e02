import { expect, test } from 'vitest';
import { described, markdown, SKILL } from '../../support/documents.ts';
import { findingsOf, severitiesOf } from '../../support/lint.ts';

test('a switch under metadata', async () => {
  const files = { [SKILL]: described('metadata:\n  user-invocable: false') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:4:3 warning indented-field: "user-invocable" is indented under "metadata", so it is ignored',
  ]);
});

test('tools and model inside a description', async () => {
  const files = { 'agents/a.md': markdown('description: >\n  Reviews a change.\n  tools: Read\n  model: haiku') };
  expect(await findingsOf(files)).toEqual([
    'agents/a.md:4:3 warning indented-field: "tools" is indented under "description", so it is ignored',
    'agents/a.md:5:3 warning indented-field: "model" is indented under "description", so it is ignored',
  ]);
});

test('clean: notes in metadata, and an example in a description', async () => {
  const files = {
    [SKILL]: described('metadata:\n  model: haiku'),
    'agents/a.md': markdown('description: |\n  Reviews configs such as\n  model: large\n  and reports faults.'),
  };
  expect(await findingsOf(files)).toEqual([]);
});

test('a hint under metadata changes nothing that the skill does', async () => {
  expect(await findingsOf({ [SKILL]: described('metadata:\n  argument-hint: <file>') })).toEqual([
    'skills/ship/SKILL.md:4:3 info indented-field: "argument-hint" is indented under "metadata", so it is ignored',
  ]);
});

test.each([
  ['a field that is set at the top too', 'user-invocable: true\nmetadata:\n  user-invocable: false'],
  ["another kind's field", 'metadata:\n  disallowedTools: Write'],
  [
    'a hook that names its model',
    'hooks:\n  Stop:\n    - hooks:\n        - type: prompt\n          prompt: Done?\n          model: haiku\nwhen_to_use: Always.',
  ],
])('clean: %s', async (_, fields) => {
  expect(await findingsOf({ [SKILL]: described(fields) })).toEqual([]);
});

test('a key that is indented twice has one finding', async () => {
  const fields = 'metadata:\n  a:\n    user-invocable: false\n  b:\n    user-invocable: false';
  expect(await severitiesOf({ [SKILL]: described(fields) })).toEqual(['warning indented-field']);
});
