import { expect, test } from 'vitest';
import { agentWith, skill } from '../../../eval/lint/examples.ts';
import { findingsOf } from '../../support/lint.ts';

test.each([
  [
    'an object at the top',
    { 'monitors/monitors.json': { monitors: [] } },
    ['monitors/monitors.json:1:1 critical invalid-monitor: the top level must be a list, but is {"monitors":[]}'],
  ],
  [
    'one name twice',
    { 'monitors/monitors.json': [1, 2].map(() => ({ name: 'log', command: 'true', description: 'Log' })) },
    ['monitors/monitors.json:8:13 critical invalid-monitor: two monitors are named "log"'],
  ],
  [
    'a skill that is not there',
    {
      ...skill(),
      'monitors/monitors.json': [{ name: 'log', command: 'true', description: 'Log', when: 'on-skill-invoke:shp' }],
    },
    [
      'monitors/monitors.json:6:13 warning invalid-monitor: the monitor waits for the skill "shp", which the plugin does not have',
    ],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

test.each([
  [
    'a skill that is there',
    {
      ...skill(),
      'monitors/monitors.json': [{ name: 'log', command: 'true', description: 'Log', when: 'on-skill-invoke:ship' }],
    },
  ],
])('leaves alone: %s', async (_, files) => {
  expect(await findingsOf(files)).toEqual([]);
});

test('an agent is no skill to wait for', async () => {
  const monitor = { name: 'log', command: 'true', description: 'Log', when: 'on-skill-invoke:reviewer' };
  expect(await findingsOf({ ...agentWith(), 'monitors/monitors.json': [monitor] })).toEqual([
    'monitors/monitors.json:6:13 warning invalid-monitor: the monitor waits for the skill "reviewer", which the plugin does not have',
  ]);
});
