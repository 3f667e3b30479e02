import { HOOK_EVENTS, type HookEvent } from '../../../core/host/events.ts';
import { lookUp } from '../../../core/objects.ts';
import type { Plugin } from '../../../loader/model.ts';
import type { Data } from '../../../source/data.ts';

export interface Matcher {
  readonly event: string;
  readonly matches: HookEvent['matches'];
  readonly data: Data;
  readonly text: string;
}

/** The matchers that narrow a known event: not those that are absent, empty or `*`. */
export const matchersOf = ({ hookSets }: Plugin): Matcher[] =>
  hookSets
    .flatMap(({ events }) => events.members())
    .flatMap((groups) => groups.items().map((group) => ({ event: groups.key, data: group.get('matcher') })))
    .flatMap(({ event, data }) => {
      const known = lookUp(HOOK_EVENTS, event);
      const text = data.string;
      return known && text && text !== '*' ? [{ event, matches: known.matches, data, text }] : [];
    });

/** The top-level alternatives, with the `^(` and `)$` around a list of plain ones shared out. */
export function alternativesOf(text: string): string[] {
  const [, start, list, end] = /^(\^?)\((?:\?:|(?!\?))([^()[\]\\]*)\)(\$?)$/.exec(text) ?? [];
  if (list !== undefined) return list.split('|').map((each) => `${start}${each}${end}`);
  const parts = [''];
  let depth = 0;
  for (const [token] of text.matchAll(/\\.|\[(?:\\.|[^\]\\]){0,100}\]|./gs)) {
    depth += token === '(' ? 1 : token === ')' ? -1 : 0;
    if (token === '|' && depth === 0) parts.push('');
    else parts[parts.length - 1] += token;
  }
  return parts;
}
