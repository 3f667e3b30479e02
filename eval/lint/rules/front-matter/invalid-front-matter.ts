import { skill } from '../../examples.ts';
import type { Rule } from '../../rule.ts';
import { lossOf } from './losses.ts';

export const invalidFrontMatter: Rule = {
  id: 'invalid-front-matter',
  severity: 'critical',
  why: 'When the YAML does not parse even after the repairs that the host tries, the file loads with no fields: a skill is not listed, and an agent gets every tool.',
  bad: skill('description: "Ships a release.'),
  good: skill('description: "Ships a release."'),
  *check({ documents }) {
    for (const document of documents) {
      for (const problem of document.frontMatter.problems) {
        if (problem.kind !== 'syntax') continue;
        const { effect, severity } = lossOf(document);
        yield {
          at: problem.at,
          message: `invalid YAML: ${problem.message}; ${effect}`,
          help: 'quote the whole value, or indent it under "key: |"; check that a "---" line follows the last field',
          severity,
        };
      }
    }
  },
};
