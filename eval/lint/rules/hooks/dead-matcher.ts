import { compileMatcher, exactNames } from '../../../core/host/matchers.ts';
import { quote } from '../../../core/text.ts';
import { hook } from '../../examples.ts';
import { replaceOnce } from '../../problems.ts';
import type { Rule } from '../../rule.ts';
import { judgeAlternative } from './matcher-verdicts.ts';
import { alternativesOf, matchersOf } from './matchers.ts';

export const deadMatcher: Rule = {
  id: 'dead-matcher',
  severity: 'warning',
  why: "A matcher is tested against one name, letter case included: a tool's, an agent's or the event's cause. One that fits no such name never fires.",
  bad: hook('echo checked', 'PreToolUse', 'Bash(git push *)'),
  good: hook({ type: 'command', command: 'echo checked', if: 'Bash(git push *)' }, 'PreToolUse', 'Bash'),
  *check(plugin) {
    for (const { matches, data, text } of matchersOf(plugin)) {
      const names = exactNames(text);
      if (matches === undefined || matches === 'nothing' || (!names && !(compileMatcher(text) instanceof RegExp)))
        continue;
      const parts = names?.length === 0 ? [text] : (names ?? alternativesOf(text)).slice(0, 100);
      const verdicts = parts.map((part) => judgeAlternative(part, names !== undefined, matches, plugin));
      const allDead = verdicts.every(Boolean);
      for (const [index, dead] of verdicts.entries()) {
        const part = parts[index] ?? '';
        // Beside a live name, a dead one may be meant for another host or version. Only a clear slip is reported.
        if (!dead || (!allDead && (!dead.slip || parts.includes(dead.respelt ?? '')))) continue;
        yield {
          at: data.atPart(part),
          message: `${parts.length > 1 ? `${quote(part)} in the matcher` : `matcher ${quote(text)}`} never fires: ${dead.cause}`,
          help: dead.help,
          fix: replaceOnce(data.file, data.span, part, dead.respelt),
        };
      }
    }
  },
};
