import { eventNamed } from '../../../core/host/events.ts';
import { quote } from '../../../core/text.ts';
import { locate } from '../../../source/location.ts';
import { hook } from '../../examples.ts';
import type { Example, Rule } from '../../rule.ts';

const projectRunning = (command: string): Example => ({
  'skills/ship/SKILL.md': '---\ndescription: Ships a release.\n---\nTag the release.\n',
  '.claude/settings.json': hook(command)['hooks/hooks.json'] ?? {},
  '.claude/hooks/check.sh': '#!/bin/sh\ntrue\n',
});

export const relativeHookScript: Rule = {
  id: 'relative-hook-script',
  severity: 'warning',
  why: "A hook runs in the folder that the model last changed to. After a `cd`, a project's hook no longer finds a script by its relative path. Python and `sh` then exit with 2, which blocks the event.",
  bad: projectRunning('sh .claude/hooks/check.sh'),
  good: projectRunning('sh "$CLAUDE_PROJECT_DIR/.claude/hooks/check.sh"'),
  *check({ kind, hooks, programs }) {
    if (kind !== 'project') return;
    const handlers = new Set(hooks.filter(({ event }) => !eventNamed(event).isAtStart).map(({ handler }) => handler));
    for (const { owner, facts } of programs.commands)
      if (owner && facts?.commands.some(([program]) => program?.value === 'cd')) handlers.delete(owner);
    for (const { target, access, command, written, file, offset } of programs.references) {
      if (target.kind !== 'found' || access !== 'run' || !command?.owner || !handlers.has(command.owner)) continue;
      if (written.replace(/^\.\//, '') !== target.path) continue;
      yield {
        at: locate(file, offset),
        message: `the hook no longer finds ${quote(written)} once the model has changed folder`,
        help: `write "\${CLAUDE_PROJECT_DIR}/${target.path}", in quotes`,
      };
    }
  },
};
