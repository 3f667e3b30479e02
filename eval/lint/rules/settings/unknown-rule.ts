import { didYouMean } from '../../../core/suggest.ts';
import { quote } from '../../../core/text.ts';
import type { Rule } from '../../rule.ts';

export const unknownRule: Rule = {
  id: 'unknown-rule',
  severity: 'warning',
  why: 'A setting or comment that names no rule of skillgate has no effect.',
  bad: { 'config.json': { rules: { 'broken-links': 'off' } } },
  good: { 'config.json': { rules: { 'broken-link': 'off' } } },
  *checkRun({ project: { configData }, ruleIds, unusedSuppressions }) {
    const sections = configData ? [configData, ...configData.get('overrides').items()] : [];
    const settings = sections.flatMap((section) => section.get('rules').members());
    for (const { rule, at } of [
      ...settings.map(({ key, keyAt }) => ({ rule: key, at: keyAt })),
      ...unusedSuppressions,
    ]) {
      if (ruleIds.includes(rule)) continue;
      yield {
        at,
        message: rule ? `no rule is named ${quote(rule)}` : 'the comment names no rule, so it silences nothing',
        help: didYouMean(rule, ruleIds) ?? 'name a rule that "skillgate rules" lists',
      };
    }
  },
};
