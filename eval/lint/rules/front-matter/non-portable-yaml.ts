import { skill } from '../../examples.ts';
import type { Rule } from '../../rule.ts';
import { quotingFix } from './quoting-fix.ts';

export const nonPortableYaml: Rule = {
  id: 'non-portable-yaml',
  severity: 'warning',
  why: "Claude Code repairs some invalid YAML, such as a colon in an unquoted value. Other loaders skip the file, and Claude Code's repair fails as soon as any field becomes a block of several lines. It is INFO outside skills, which are all that other loaders read, and for an `argument-hint` as Claude Code documents it.",
  bad: skill('description: Ships a release: tags it and publishes it.'),
  good: skill('description: "Ships a release: tags it and publishes it."'),
  *check({ documents }) {
    for (const document of documents) {
      for (const problem of document.frontMatter.problems) {
        if (problem.kind !== 'not-strict') continue;
        const { at, message, repairs } = problem;
        // The host documents `[a] [b]`, and `dropped-skill` speaks for the other hosts in use.
        const hint = document.fields.get('argument-hint');
        const isHarmless = document.kind !== 'skill' || (hint.exists && at.line === hint.keyAt.line);
        const tabs = repairs.some(({ key }) => key === undefined);
        yield {
          at,
          message: `Claude Code reads this front matter, but strict YAML loaders do not: ${message}`,
          help: tabs ? 'indent with spaces, and quote values that hold special characters' : 'put the value in quotes',
          severity: isHarmless ? 'info' : 'warning',
          fix: quotingFix(document),
        };
      }
    }
  },
};
