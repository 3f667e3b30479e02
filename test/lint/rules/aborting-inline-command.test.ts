import { describe, expect, it } from 'vitest';
import { skillRunning } from '../../../eval/lint/examples.ts';
import { probed, probePlugin } from '../../support/probe.ts';

const inline = (...commands) => skillRunning(commands.map((command) => `!\`${command}\``).join('\n'));

describe('aborting-inline-command', () => {
  it.each([
    ['git status --no-such-option', 'warning'],
    ['node -e tag', 'critical'],
    ["sh -c 'exit 3' $ARGUMENTS", 'info'],
  ])('finds %s', async (command, severity) => {
    expect(await probed(inline(command))).toEqual([
      expect.stringContaining(`SKILL.md:5:3 ${severity} aborting-inline-command: `),
    ]);
  });

  it('runs them in order, in a git project, and takes no answer for a failure', async () => {
    const { findings, checked } = await probePlugin(inline('git log > a.txt', 'cat a.txt', 'grep nothing a.txt'));
    expect([findings, checked.inlineCommands]).toEqual([[], 3]);
  });

  it('skips one whose program is not here', async () => {
    expect(await probed(inline('no-such-program'))).toEqual([
      expect.stringMatching(/^skipped program: inline command: .*no-such-program/),
    ]);
  });
});
