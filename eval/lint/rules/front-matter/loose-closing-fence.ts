import { skill } from '../../examples.ts';
import type { Rule } from '../../rule.ts';

export const looseClosingFence: Rule = {
  id: 'loose-closing-fence',
  severity: 'warning',
  why: 'Claude Code accepts a closing "---" that shares its line, but other loaders and editors find no end to the front matter.',
  bad: { 'skills/ship/SKILL.md': '---\ndescription: Ships a release.\nlicense: MIT---\nTag the release.\n' },
  good: skill(),
  *check({ documents }) {
    for (const { frontMatter } of documents) {
      for (const { kind, at } of frontMatter.problems) {
        if (kind !== 'loose-fence') continue;
        yield { at, message: 'the closing "---" is not alone on its line', help: 'give it a line with nothing else' };
      }
    }
  },
};
