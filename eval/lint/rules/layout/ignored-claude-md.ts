import { topOf } from '../../../source/location.ts';
import { skill } from '../../examples.ts';
import type { Rule } from '../../rule.ts';

export const ignoredClaudeMd: Rule = {
  id: 'ignored-claude-md',
  severity: 'warning',
  why: "The host does not load a plugin's CLAUDE.md. One at the top of a repository serves its contributors, and is left alone.",
  bad: { 'CLAUDE.md': 'Always tag a release.\n' },
  good: skill(),
  *check({ strays }) {
    for (const { path, reason } of strays) {
      if (reason.kind !== 'claude-md') continue;
      yield {
        at: topOf(path),
        message: "the plugin's users never get this file's instructions",
        help: 'move them into a skill',
      };
    }
  },
};
