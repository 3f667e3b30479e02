import { HOOK_EVENTS } from '../../../core/host/events.ts';
import { lookUp } from '../../../core/objects.ts';
import { didYouMean } from '../../../core/suggest.ts';
import { quote } from '../../../core/text.ts';
import { hook } from '../../examples.ts';
import { respellName } from '../../letter-case.ts';
import { replaceOnce } from '../../problems.ts';
import type { Rule } from '../../rule.ts';

const NAMES = Object.keys(HOOK_EVENTS);

export const unknownHookEvent: Rule = {
  id: 'unknown-hook-event',
  severity: 'warning',
  why: 'Claude Code ignores the hooks of an event that it does not know. A known event in the wrong letter case is CRITICAL; any other name may be newer than our table.',
  bad: hook('echo checked', 'PreTooluUse'),
  good: hook('echo checked', 'PreToolUse'),
  *check({ hookSets }) {
    for (const { events } of hookSets) {
      for (const { key, keyAt, keySpan } of events.members().filter((event) => !lookUp(HOOK_EVENTS, event.key))) {
        // The first is reported by misplaced-hook-events; the others are notes.
        if (/^(hooks|description|[$_/].*)$/.test(key)) continue;
        const cased = respellName(key, NAMES);
        const rivals = events.members().filter((other) => other.key.toLowerCase() === key.toLowerCase());
        yield {
          at: keyAt,
          message: `${quote(key)} is not a known hook event, so its hooks never run`,
          help: didYouMean(key, NAMES) ?? 'use an event of Claude Code, such as "PreToolUse" or "Stop"',
          severity: cased ? 'critical' : 'warning',
          fix: rivals.length === 1 ? replaceOnce(events.file, keySpan, key, cased) : undefined,
        };
      }
    }
  },
};
