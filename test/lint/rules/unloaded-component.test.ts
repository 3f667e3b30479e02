import { expect, test } from 'vitest';
import { agentWith, skillWith } from '../../../eval/lint/examples.ts';
import { probed } from '../../support/probe.ts';

test('an agent that the host does not list', async () => {
  expect(await probed(agentWith())).toEqual([
    'agents/reviewer.md:1:1 warning unloaded-component: Claude Code 9.9.9 does not load the agent "reviewer"',
  ]);
});

test('the host never lists a skill that only the model may start', async () => {
  expect(await probed({ ...skillWith('user-invocable: false'), '.gitignore': 'ship/\n' })).toEqual([]);
});
