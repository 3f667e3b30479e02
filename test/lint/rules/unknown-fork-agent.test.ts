import { expect, test } from 'vitest';
import { marketplaceOf } from '../../../eval/lint/examples.ts';
import { described, inProject, SKILL } from '../../support/documents.ts';
import { findingsOf, lintPlugin, PAGE, severitiesOf } from '../../support/lint.ts';

const AGENT = { 'agents/check.md': described('name: reviewer') };

test("the plugin's own agent without its prefix", async () => {
  const files = { ...AGENT, [SKILL]: described('context: fork\nagent: reviewer') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:4:8 warning unknown-fork-agent: no agent is named "reviewer", so the skill runs in the general-purpose agent',
  ]);
});

test('a prefixed agent that does not exist', async () => {
  const files = { ...AGENT, [SKILL]: described('context: fork\nagent: demo:reveiwer') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:4:8 critical unknown-fork-agent: the plugin "demo" has no agent "reveiwer"',
  ]);
});

test('a built-in agent in the wrong case', async () => {
  const files = { [SKILL]: described('context: fork\nagent: explore') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:4:8 warning unknown-fork-agent: no agent is named "explore", so the skill runs in the general-purpose agent',
  ]);
});

test('an agent that nothing supplies', async () => {
  const files = { [SKILL]: described('context: fork\nagent: auditor') };
  expect(await findingsOf(files)).toEqual([
    'skills/ship/SKILL.md:4:8 warning unknown-fork-agent: no agent is named "auditor", so the skill runs in the general-purpose agent',
  ]);
});

test("clean: its own, a built-in one and another plugin's", async () => {
  const files = {
    ...AGENT,
    [SKILL]: described('context: fork\nagent: demo:reviewer'),
    'commands/a.md': described('context: fork\nagent: Plan'),
    'commands/b.md': described('context: fork\nagent: other:auditor'),
  };
  expect(await findingsOf(files)).toEqual([]);
});

test("clean: a project's agent, and one that the user may have", async () => {
  const files = inProject({
    ...AGENT,
    [SKILL]: described('context: fork\nagent: reviewer'),
    'commands/a.md': described('context: fork\nagent: auditor'),
  });
  expect(await findingsOf(files)).toEqual([]);
});

test('another plugin of the root may be at another version for users', async () => {
  const files = {
    ...marketplaceOf({ name: 'demo', source: './' }, { name: 'kit', source: './kit' }),
    'kit/agents/a.md': PAGE,
  };
  expect(await severitiesOf({ ...files, [SKILL]: described('context: fork\nagent: kit:b') })).toEqual([
    'warning unknown-fork-agent',
  ]);
});

test("with no manifest, the prefix is only the folder's name, and is not written by --fix", async () => {
  const files = {
    ...AGENT,
    [SKILL]: described('context: fork\nagent: reviewer'),
    '.claude-plugin/plugin.json': undefined,
  };
  expect((await lintPlugin(files)).findings).toMatchObject([{ rule: 'unknown-fork-agent', fixable: false }]);
});
