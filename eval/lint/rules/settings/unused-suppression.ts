import { skillBody } from '../../examples.ts';
import type { Rule } from '../../rule.ts';

const COMMENT = '<!-- skillgate-disable-next-line broken-link -- the build writes it -->';

export const unusedSuppression: Rule = {
  id: 'unused-suppression',
  severity: 'warning',
  why: 'A comment that silences nothing today will hide a real finding later.',
  bad: skillBody(`${COMMENT}\nTag the release.`),
  good: skillBody(`${COMMENT}\nFollow [the checklist](checklist.md).`),
  *checkRun({ project, ruleIds, unusedSuppressions }) {
    const skipped = new Set(project.skipped.map(({ file }) => file));
    for (const { rule, at } of unusedSuppressions) {
      if (ruleIds.includes(rule) && !skipped.has(at.file))
        yield { at, message: `the comment silences no ${rule} finding`, help: 'remove it' };
    }
  },
};
