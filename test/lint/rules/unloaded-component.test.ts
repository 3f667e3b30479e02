import { expect, test } from 'vitest';
import { agentWith, marketplaceOf, skill, skillWith } from '../../../eval/lint/examples.ts';
import { PAGE } from '../../support/lint.ts';
import { probed } from '../../support/probe.ts';

test('an agent that the host does not list', async () => {
  expect(await probed(agentWith())).toEqual([
    'agents/reviewer.md:1:1 warning unloaded-component: Claude Code 9.9.9 does not load the agent "reviewer"',
  ]);
});

test('the host never lists a skill that only the model may start', async () => {
  expect(await probed({ ...skillWith('user-invocable: false'), '.gitignore': 'ship/\n' })).toEqual([]);
});

test('the host is not held to what an entry adds or takes away', async () => {
  const files = {
    ...skill(),
    'more/a.md': PAGE,
    ...marketplaceOf({ name: 'demo', source: './', skills: [], agents: './more/a.md' }),
  };
  expect(await probed(files)).toEqual([]);
});
