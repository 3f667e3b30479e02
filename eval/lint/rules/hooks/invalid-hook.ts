import validateGroups from 'virtual:validators/hook-groups';
import { HOOK_EVENTS } from '../../../core/host/events.ts';
import { isRecord, lookUp } from '../../../core/objects.ts';
import { quote } from '../../../core/text.ts';
import type { HookSet } from '../../../loader/model.ts';
import { hook } from '../../examples.ts';
import { schemaProblems } from '../../problems.ts';
import type { Problem, Rule } from '../../rule.ts';

const SHAPE = 'write { "hooks": { "<Event>": [{ "hooks": [{ "type": "command", "command": "…" }] }] } }';

export const invalidHook: Rule = {
  id: 'invalid-hook',
  severity: 'critical',
  why: 'Claude Code drops a malformed hook. Under PreToolUse or PermissionRequest it unloads the whole plugin.',
  bad: hook({ type: 'command', command: 'echo checked', timeout: '30' }),
  good: hook({ type: 'command', command: 'echo checked', timeout: 30 }),
  *check({ hookSets }) {
    for (const set of hookSets) {
      yield* outerProblems(set);
      for (const groups of set.events.members().filter(({ key }) => lookUp(HOOK_EVENTS, key))) {
        const effect =
          HOOK_EVENTS[groups.key]?.isGuard && set.file
            ? 'the whole plugin fails to load'
            : 'Claude Code drops this hook';
        yield* schemaProblems(validateGroups, groups, effect);
      }
    }
  },
};

function* outerProblems({ file, events }: HookSet): Generator<Problem> {
  if (events.exists && !isRecord(events.value)) {
    yield { at: events.at, message: `hooks must be an object of events, but is ${quote(events.value)}`, help: SHAPE };
  }
  if (!file) return;
  // Events at the top level are reported by misplaced-hook-events.
  const declares = file.members().some(({ key }) => key === 'hooks' || key === 'modules' || lookUp(HOOK_EVENTS, key));
  // The host lists an error for an empty file, and loads the rest of the plugin.
  const severity = file.members().length + file.items().length === 0 ? 'warning' : undefined;
  if (!declares) yield { at: file.at, message: 'the top level must be an object with "hooks"', help: SHAPE, severity };
  const description = file.get('description');
  if (description.exists && description.string === undefined) {
    const message = `description must be a string, but is ${quote(description.value)}`;
    yield { at: description.at, message, help: 'correct it: no hook of this file loads' };
  }
}
