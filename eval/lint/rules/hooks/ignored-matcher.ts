import { quote } from '../../../core/text.ts';
import { hook } from '../../examples.ts';
import type { Rule } from '../../rule.ts';
import { matchersOf } from './matchers.ts';

export const ignoredMatcher: Rule = {
  id: 'ignored-matcher',
  severity: 'warning',
  why: 'Some events have nothing to match. They ignore the matcher and run the hook every time.',
  bad: hook('echo checked', 'UserPromptSubmit', 'deploy'),
  good: hook('echo checked', 'UserPromptSubmit'),
  *check(plugin) {
    for (const { event, matches, data, text } of matchersOf(plugin)) {
      if (matches !== 'nothing' || /^\^?\.[*+]\$?$/.test(text)) continue;
      yield {
        at: data.at,
        message: `${event} ignores the matcher ${quote(text)}, so the hook runs every time`,
        help: 'remove the matcher, and test the input in the hook',
      };
    }
  },
};
