import { topOf } from '../../../source/location.ts';
import { skill } from '../../examples.ts';
import { unfetchedProblem } from '../../problems.ts';
import type { Rule } from '../../rule.ts';

const HELP = {
  size: 'split or shrink it, or list it under "ignore" in the config',
  binary: 'save it as UTF-8 text',
  access: 'make it readable, or replace it with a regular file or folder',
};

export const unreadableFile: Rule = {
  id: 'unreadable-file',
  severity: 'critical',
  // A file that was not read may hide anything.
  why: 'A file that is binary, past a size limit, a pipe, a broken link or not readable cannot be checked, and is of no use to Claude Code. A link into a submodule that is not checked out is INFO, since Claude Code fetches submodules.',
  bad: { 'skills/ship/SKILL.md': '-> missing.md' },
  good: skill(),
  *checkProject({ unreadable, links, isUnfetched }) {
    const targets = unreadable.length > 0 ? links() : undefined;
    for (const { path, cause, problem, isFolder } of unreadable) {
      const at = topOf(path);
      const message = `the ${isFolder ? 'folder' : 'file'} ${problem}`;
      const target = targets?.get(path);
      if (target !== undefined && isUnfetched(target)) yield unfetchedProblem(at, message);
      else if (cause !== 'outside') yield { at, message, help: HELP[cause] };
    }
  },
};
