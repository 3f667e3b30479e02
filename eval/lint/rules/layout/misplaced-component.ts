import { topOf } from '../../../source/location.ts';
import { skill } from '../../examples.ts';
import type { Rule } from '../../rule.ts';

export const misplacedComponent: Rule = {
  id: 'misplaced-component',
  severity: 'warning',
  why: 'Claude Code looks for each kind of component in one place, and says nothing of a file anywhere else. A name in the wrong letter case, or a component inside `.claude-plugin/`, is CRITICAL. A spare copy, a draft, or a skill that an explicit list leaves out is INFO.',
  bad: { 'skills/release/ship/SKILL.md': Object.values(skill())[0] ?? '' },
  good: skill(),
  *check({ unloaded }) {
    for (const { path, reason } of unloaded) {
      if (reason.kind !== 'misplaced') continue;
      const cased = path.toLowerCase() === reason.expected.toLowerCase();
      const isCertain = cased || path.includes('.claude-plugin/');
      yield {
        at: topOf(path),
        message: cased
          ? 'Claude Code does not find this file where letter case matters'
          : 'Claude Code does not load this file from here',
        help: `move it to ${reason.expected}`,
        severity: isCertain && !reason.mayBeDeliberate ? 'critical' : undefined,
        doubt: reason.mayBeDeliberate ? 'it may be left out on purpose' : undefined,
      };
    }
  },
};
