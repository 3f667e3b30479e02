import { compileMatcher, exactNames, parseCondition } from '../../../core/host/matchers.ts';
import { quote } from '../../../core/text.ts';
import { hook } from '../../examples.ts';
import type { Rule } from '../../rule.ts';
import { matchersOf } from './matchers.ts';

export const invalidMatcher: Rule = {
  id: 'invalid-matcher',
  severity: 'critical',
  why: 'A matcher with any character but letters, digits, `_`, `-`, space, comma and `|` is a regular expression. One that does not compile never fires.',
  bad: hook('echo checked', 'PreToolUse', '(Edit|Write'),
  good: hook('echo checked', 'PreToolUse', '^(Edit|Write)$'),
  *check(plugin) {
    for (const { event, matches, data, text } of matchersOf(plugin)) {
      // FileChanged reads its matcher as file names.
      if (matches === 'nothing' || event === 'FileChanged' || exactNames(text)) continue;
      const error = compileMatcher(text);
      if (error instanceof RegExp) continue;
      const cause = error.message.slice(error.message.lastIndexOf(': ') + 2).toLowerCase();
      const tool = parseCondition(text)?.tool;
      yield {
        at: data.at,
        message: `matcher ${quote(text)} is not a valid regular expression: ${cause}`,
        help: tool
          ? `match "${tool}", and put this rule in the handler's "if"`
          : 'correct it; any text is ".*", not "*"',
      };
    }
  },
};
