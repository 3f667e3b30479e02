import { expect, test } from 'vitest';
import { described, SKILL } from '../../support/documents.ts';
import { findingsOf, severitiesOf } from '../../support/lint.ts';

test("a name that is not the folder's", async () => {
  const files = { [SKILL]: described('name: release') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:3:7 info mismatched-skill-name: the name "release" differs from the folder\'s, "ship"',
  ]);
});

test('clean: a skill at the root, and an agent', async () => {
  const files = { 'SKILL.md': described('name: release'), 'agents/a.md': described('name: reviewer') };
  expect(await findingsOf(files)).toEqual([]);
});

test('in a bare folder of skills it is a WARNING', async () => {
  const files = { '.claude-plugin/plugin.json': undefined, 'ship/SKILL.md': described('name: release') };
  expect(await severitiesOf(files)).toEqual(['warning mismatched-skill-name']);
});
