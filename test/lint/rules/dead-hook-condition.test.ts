import { expect, test } from 'vitest';
import { hook } from '../../../eval/lint/examples.ts';
import { findingsOf, severitiesOf } from '../../support/lint.ts';

test.each([
  [
    'an event with no tool',
    hook({ type: 'command', command: 'true', if: 'Bash(git *)' }, 'SessionStart'),
    [
      'hooks/hooks.json:9:13 critical dead-hook-condition: SessionStart has no tool call for "if" to test, so the hook never runs',
    ],
  ],
  [
    'an expression',
    hook({ type: 'command', command: 'true', if: 'tool == "Bash"' }),
    ['hooks/hooks.json:9:19 warning dead-hook-condition: "if" is "tool == "Bash"", which is not one permission rule'],
  ],
  [
    'two rules',
    hook({ type: 'command', command: 'true', if: 'Bash(git *) || Edit(*.ts)' }),
    [
      'hooks/hooks.json:9:19 warning dead-hook-condition: "if" is "Bash(git *) || Edit(*.ts)", which is not one permission rule',
    ],
  ],
  [
    'a misspelt tool',
    hook({ type: 'command', command: 'true', if: 'bash(git *)' }),
    ['hooks/hooks.json:9:19 warning dead-hook-condition: "if" is "bash(git *)", which names no known tool'],
  ],
  [
    'a tool that the matcher keeps out',
    hook({ type: 'command', command: 'true', if: 'Bash(git *)' }, 'PreToolUse', 'Edit|Write'),
    [
      'hooks/hooks.json:10:19 warning dead-hook-condition: "if" is "Bash(git *)", but the matcher lets no Bash call through',
    ],
  ],
])('finds: %s', async (_, files, findings) => {
  expect(await findingsOf(files)).toEqual(findings);
});

test.each([['an MCP tool', hook({ type: 'command', command: 'true', if: 'mcp__db__query' })]])(
  'leaves alone: %s',
  async (_, files) => {
    expect(await findingsOf(files)).toEqual([]);
  },
);

test('an Edit rule does not cover a Write call', async () => {
  expect(await findingsOf(hook({ type: 'command', command: 'true', if: 'Edit(*.ts)' }, 'PreToolUse', 'Write'))).toEqual(
    [
      'hooks/hooks.json:10:19 warning dead-hook-condition: "if" is "Edit(*.ts)", but the matcher lets no Edit call through',
    ],
  );
});

test.each([
  ['an unknown event', ['PreTool'], ['warning unknown-hook-event']],
  ['an event that has a tool call and no known matcher', ['PreSkillShellCommand'], []],
  ['a matcher with a tool that we do not know', ['PreToolUse', 'Edit|Shell'], []],
])('says nothing of %s', async (_, place, others) => {
  expect(await severitiesOf(hook({ type: 'command', command: 'true', if: 'Bash(git *)' }, ...place))).toEqual(others);
});
