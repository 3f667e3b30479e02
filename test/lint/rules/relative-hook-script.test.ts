import { expect, test } from 'vitest';
import { hook } from '../../../eval/lint/examples.ts';
import { findingsOf } from '../../support/lint.ts';
import { SH } from '../../support/programs.ts';

const running = (command, event) =>
  findingsOf({
    '.claude-plugin/plugin.json': undefined,
    '.claude/settings.json': hook(command, event)['hooks/hooks.json'],
    '.claude/hooks/a.sh': SH,
  });

test.each([
  ['.claude/hooks/a.sh', 25, '.claude/hooks/a.sh'],
  ['sh ./.claude/hooks/a.sh', 28, './.claude/hooks/a.sh'],
])('finds %s', async (command, column, path) => {
  expect(await running(command)).toEqual([
    `.claude/settings.json:8:${column} warning relative-hook-script: the hook no longer finds "${path}" once the model has changed folder`,
  ]);
});

test.each([
  ['"$CLAUDE_PROJECT_DIR"/.claude/hooks/a.sh'],
  ['cd "$CLAUDE_PROJECT_DIR" && .claude/hooks/a.sh'],
  ['.claude/hooks/a.sh', 'SessionStart'],
])('allows %s', async (command, event) => {
  expect(await running(command, event)).toEqual([]);
});
