import { expect, test } from 'vitest';
import { findingsOf } from '../../support/lint.ts';

const lint = async (hosts, fields, body, files = {}) =>
  (
    await findingsOf({
      'config.json': { portability: { hosts } },
      'skills/ship/SKILL.md': `---\nname: ship\ndescription: Tags a release.\n${fields}\n---\n${body}\n`,
      ...files,
    })
  )
    .filter((line) => line.includes(' inert-skill-feature:'))
    .map((line) => line.replace('skills/ship/SKILL.md:', '').replace(' inert-skill-feature', ''));

const MANUAL = 'disable-model-invocation: true';

test('each feature is named once for a skill, with all the hosts that lack it', async () => {
  const body = 'See !`git status` and !`git log`.\nTag $ARGUMENTS in ${CLAUDE_PROJECT_DIR}, not ${CLAUDE_SKILL_DIR}.';
  expect(await lint(['codex', 'copilot', 'cursor'], 'allowed-tools: Bash', body)).toEqual([
    '6:7 warning: in Codex and Copilot CLI, inline commands are not run',
    '7:5 info: in Codex and Copilot CLI, $ARGUMENTS is not replaced',
    "7:19 info: in Codex and Copilot CLI, Claude Code's variables are not replaced",
  ]);
  expect(await lint([], 'allowed-tools: Bash', body)).toEqual([]);
});

test('Copilot CLI heeds disable-model-invocation, and Codex has a setting of its own', async () => {
  const line = (host) =>
    `4:1 warning: in ${host}, "disable-model-invocation" does nothing, so the model may choose this skill`;
  const policy = (value) => ({ 'skills/ship/agents/openai.yaml': `policy:\n  allow_implicit_invocation: ${value}\n` });
  expect(await lint(['copilot', 'gemini'], MANUAL, 'Tag it.')).toEqual([line('Gemini CLI')]);
  expect(await lint(['codex'], MANUAL, 'Tag it.', policy(true))).toEqual([line('Codex')]);
  expect(await lint(['codex'], MANUAL, 'Tag it.', policy(false))).toEqual([]);
  expect(await lint(['codex'], 'disable-model-invocation: false', 'Tag it.')).toEqual([]);
});

test('an example, and a skill that the host drops, are left alone', async () => {
  expect(await lint(['codex'], '', '```markdown\nSee !`git status`\n```')).toEqual([]);
  expect(await lint(['copilot'], 'argument-hint: [tag]', 'Tag $ARGUMENTS.')).toEqual([]);
});
