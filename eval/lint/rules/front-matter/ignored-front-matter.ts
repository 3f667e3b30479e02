import type { MissedFence } from '../../../source/fences.ts';
import { skill } from '../../examples.ts';
import type { Rule } from '../../rule.ts';
import { lossOf } from './losses.ts';

const CAUSES: Record<MissedFence, readonly [problem: string, help: string]> = {
  'text-before': ['the opening "---" is not at the very start of the file', 'remove everything before it'],
  malformed: ['the first line is not exactly "---"', 'open and close the front matter with three hyphens alone'],
  code: ['the front matter is code, not YAML', 'write it as YAML between two "---" lines'],
  unopened: ['the fields have no opening "---"', 'put a "---" line before the fields, and one after them'],
  unclosed: ['the front matter has no closing "---"', 'put a "---" line after the last field'],
  'line-ends': ['the lines end in a carriage return alone', 'save the file with LF or CRLF line ends'],
};

export const ignoredFrontMatter: Rule = {
  id: 'ignored-front-matter',
  severity: 'critical',
  why: 'Claude Code finds front matter only between a "---" on the first line and a later one. Otherwise it reads the fields as body text.',
  bad: { 'skills/ship/SKILL.md': '\n---\ndescription: Ships a release.\n---\nTag the release.\n' },
  good: skill(),
  *check({ documents }) {
    for (const document of documents) {
      for (const problem of document.frontMatter.problems) {
        if (problem.kind !== 'missed-fence') continue;
        const [cause, help] = CAUSES[problem.cause];
        const { effect, severity } = lossOf(document);
        yield { at: problem.at, message: `${cause}, so ${effect}`, help, severity };
      }
    }
  },
};
