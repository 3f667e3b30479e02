import { expect, test } from 'vitest';
import { described, SKILL } from '../../support/documents.ts';
import { findingsOf } from '../../support/lint.ts';

test('a bare name, once a file', async () => {
  const files = { 'agents/a.md': described(''), [SKILL]: described('', 'subagent_type: "a"\nsubagent_type: "a"') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:4:17 warning unprefixed-agent: the host finds no agent by the name "a"',
  ]);
});

test('clean: a prefixed name, and an agent from elsewhere', async () => {
  const files = {
    'agents/a.md': described(''),
    [SKILL]: described('', 'subagent_type: demo:a\nsubagent_type: Explore\nsubagent_type: b'),
  };
  expect(await findingsOf(files)).toEqual([]);
});
