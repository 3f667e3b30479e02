import { formatCount } from '../../../core/text.ts';
import { hook } from '../../examples.ts';
import type { Rule } from '../../rule.ts';

/** 1,200, 3,600 and 86,400 are round as minutes, and 1,000 and 2,500 as milliseconds. */
const looksLikeMilliseconds = (value: number): boolean =>
  value >= 1000 && (value % 500 === 0 || (value > 7200 && value % 60 !== 0));

export const timeoutInMilliseconds: Rule = {
  id: 'timeout-in-milliseconds',
  severity: 'warning',
  why: "A hook's `timeout` is in seconds. Given in milliseconds, it lets a stuck hook block the session for hours.",
  bad: hook({ type: 'command', command: 'echo checked', timeout: 5000 }),
  good: hook({ type: 'command', command: 'echo checked', timeout: 5 }),
  *check({ hooks }) {
    for (const { handler } of hooks) {
      const timeout = handler.get('timeout');
      const { value } = timeout;
      if (typeof value !== 'number' || !looksLikeMilliseconds(value)) continue;
      yield {
        at: timeout.at,
        message: `timeout is in seconds, so ${formatCount(value)} is ${formatCount(value / 60)} minutes`,
        help: `write ${value / 1000} if you meant milliseconds`,
      };
    }
  },
};
