import { HOOK_EVENTS } from '../../../core/host/events.ts';
import { lookUp } from '../../../core/objects.ts';
import { hook } from '../../examples.ts';
import type { Rule } from '../../rule.ts';

export const unsupportedHookType: Rule = {
  id: 'unsupported-hook-type',
  severity: 'critical',
  why: '`prompt` and `agent` hooks run only on events within a turn, and SessionStart and Setup do not run `http` hooks either. PermissionRequest runs no `agent` hook.',
  bad: hook({ type: 'prompt', prompt: 'Is the branch clean?' }, 'SessionStart'),
  good: hook({ type: 'prompt', prompt: 'Is the branch clean?' }, 'Stop'),
  *check({ hooks }) {
    for (const { event, handler } of hooks) {
      const type = handler.get('type');
      if (!lookUp(HOOK_EVENTS, event)?.refuses?.includes(type.string ?? '')) continue;
      yield {
        at: type.at,
        message: `${event} does not run hooks of type "${type.string}"`,
        help: 'use a "command" hook, or another event',
      };
    }
  },
};
