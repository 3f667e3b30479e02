import { describe, expect, it } from 'vitest';
import { skill } from '../../../eval/lint/examples.ts';
import { probed, probePlugin, standInHost } from '../../support/probe.ts';

const granting = (grant, body) => skill(`description: Ships.\nallowed-tools: ${grant}`, body);

describe('ungranted-command', () => {
  it("gives Claude Code's reason", async () => {
    expect(await probed(granting('Bash(npm *)', 'Run `npm ci "$(pwd)"`.'))).toEqual([
      'skills/ship/SKILL.md:5:6 warning ungranted-command: Claude Code asks about "npm ci "$(pwd)"" in spite of "Bash(npm *)": It needs approval.',
    ]);
  });

  it.each([
    ['Bash(npm ci *)', 'Run `npm test "$(pwd)"`.'],
    ['Bash, Bash(npm *)', 'Run `npm test "$(pwd)"`.'],
    ['Bash(npm *)', 'Use `npm`. !`npm test`'],
    ['Bash(node *)', 'Run `node <skill>/a.js`.'],
  ])('has nothing to ask under %s in %j', async (grant, body) => {
    expect((await probePlugin(granting(grant, body))).checked.permissionChecks).toBeUndefined();
  });

  it('is skipped when Claude Code gives no answer', async () => {
    const lines = await probed(granting('Bash(npm *)', 'Run `npm ci`.'), { env: standInHost('#!/bin/sh\nexit 1\n') });
    expect(lines[0]).toMatch(/^skipped host: allowed-tools: Claude Code exited with code 1/);
  });
});
