import { topOf } from '../../../source/location.ts';
import { skill } from '../../examples.ts';
import type { Rule } from '../../rule.ts';

const HELP = {
  size: 'split or shrink it, or list it under "ignore" in the config',
  binary: 'save it as UTF-8 text',
  access: 'replace it with a regular, readable file',
};

export const unreadableFile: Rule = {
  id: 'unreadable-file',
  severity: 'critical',
  why: 'A file that is binary, past a size limit, a pipe, a broken link or not readable cannot be checked, and is of no use to the host.',
  bad: { 'skills/ship/SKILL.md': '-> missing.md' },
  good: skill(),
  *checkProject({ unreadable }) {
    for (const { path, cause, problem } of unreadable) {
      if (cause !== 'outside') yield { at: topOf(path), message: `the file ${problem}`, help: HELP[cause] };
    }
  },
};
