import { countCharacters } from '../../../core/text.ts';
import { locate } from '../../../source/location.ts';
import type { Rule } from '../../rule.ts';
import { overLimit } from './over-limit.ts';

const DEFAULT_LIMIT = 12_000;
const RULE_FILE = { 'rules/releases.md': 'Tag every release, and sign the tag.\n' };

export const longRuleFile: Rule = {
  id: 'long-rule-file',
  severity: 'warning',
  why: 'A rule file takes room in the context of every conversation that it applies to. `limits.rule_chars` sets the limit, 12,000 by default.',
  bad: { ...RULE_FILE, 'config.json': { limits: { rule_chars: 20 } } },
  good: RULE_FILE,
  *check({ documents }, { config }) {
    const limit = config.limits?.rule_chars ?? DEFAULT_LIMIT;
    for (const { kind, file } of documents) {
      const count = kind === 'rule' ? countCharacters(file.text) : 0;
      if (count <= limit) continue;
      yield {
        at: locate(file, 0),
        ...overLimit('the rule file', count, limit),
        help: 'split it by topic, or move procedures into skills',
      };
    }
  },
};
