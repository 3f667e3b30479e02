import { topOf } from '../../../source/location.ts';
import { skill } from '../../examples.ts';
import type { Rule } from '../../rule.ts';

export const symlinkOutsideRoot: Rule = {
  id: 'symlink-outside-root',
  severity: 'warning',
  why: 'A link that leaves the marketplace vanishes when the plugin is installed. skillgate does not follow it, so what it leads to is not checked.',
  bad: { 'skills/ship': '-> ../..' },
  good: skill(),
  *checkProject({ unreadable }) {
    for (const { path, cause, problem } of unreadable) {
      if (cause !== 'outside') continue;
      yield {
        at: topOf(path),
        message: `the file ${problem}, so it was not checked`,
        help: 'copy its target in, or lint from a folder that holds both',
      };
    }
  },
};
