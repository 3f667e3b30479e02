import { quote } from '../../../core/text.ts';
import { skillWith } from '../../examples.ts';
import type { Rule } from '../../rule.ts';

export const duplicateField: Rule = {
  id: 'duplicate-field',
  severity: 'warning',
  why: 'The host keeps the last of two equal keys without a word, and strict loaders skip the file.',
  bad: skillWith('allowed-tools: Read\nallowed-tools: Grep'),
  good: skillWith('allowed-tools: Read, Grep'),
  *check({ documents }) {
    for (const { frontMatter } of documents) {
      for (const problem of frontMatter.problems) {
        if (problem.kind !== 'duplicate-key') continue;
        yield {
          at: problem.at,
          message: `${quote(problem.key)} is given again, so its earlier value is lost`,
          help: 'merge the two values',
        };
      }
    }
  },
};
