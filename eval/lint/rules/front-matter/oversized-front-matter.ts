import { skillWith } from '../../examples.ts';
import type { Rule } from '../../rule.ts';

export const oversizedFrontMatter: Rule = {
  id: 'oversized-front-matter',
  severity: 'critical',
  why: 'Front matter that is too long, nests too deeply or has runaway aliases is refused unread. Claude Code has such limits too.',
  bad: skillWith('metadata: &self\n  again: *self'),
  good: skillWith('metadata:\n  owner: &team release\n  reviewer: *team'),
  *check({ documents }) {
    for (const { frontMatter } of documents) {
      for (const problem of frontMatter.problems) {
        if (problem.kind !== 'limit') continue;
        yield {
          at: problem.at,
          message: `the front matter was not read: ${problem.message}`,
          help: 'keep a few plain fields here, and move the rest into the body or a file beside it',
        };
      }
    }
  },
};
