import { HOOK_EVENTS } from '../../../core/host/events.ts';
import { lookUp } from '../../../core/objects.ts';
import { hook } from '../../examples.ts';
import type { Rule } from '../../rule.ts';

export const misplacedHookEvents: Rule = {
  id: 'misplaced-hook-events',
  severity: 'critical',
  why: 'A hooks file holds its events under one `hooks` key. In a manifest, settings or front matter, the `hooks` field holds them directly. Events at any other depth never load.',
  bad: { 'hooks/hooks.json': { Stop: [{ hooks: [{ type: 'command', command: 'echo done' }] }] } },
  good: hook('echo done', 'Stop'),
  *check({ hookSets, kind, settings }) {
    const files = [...hookSets.flatMap(({ file }) => file ?? []), ...(kind === 'project' ? settings : [])];
    for (const file of files) {
      const event = file.members().find(({ key }) => lookUp(HOOK_EVENTS, key));
      if (!event) continue;
      yield {
        at: event.keyAt,
        message: `${event.key} is outside "hooks", so its hooks do not load`,
        help: 'wrap the events in { "hooks": { … } }',
      };
    }
    for (const { events } of hookSets) {
      if (!events.get('hooks').exists) continue;
      yield {
        at: events.get('hooks').keyAt,
        message: '"hooks" is nested in "hooks", so these hooks do not load',
        help: 'put the events directly under the outer "hooks"',
      };
    }
  },
};
