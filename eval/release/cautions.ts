// The changes that give a plugin more power, or users less protection or more to do.
import { HOOK_EVENTS } from '../core/host/events.ts';
import { exactNames, matcherTakes, parseCondition } from '../core/host/matchers.ts';
import { TOOL_ALIASES, TOOLS } from '../core/host/tools.ts';
import { groupBy } from '../core/lists.ts';
import { lookUp } from '../core/objects.ts';
import { quote } from '../core/text.ts';
import { entriesOf, placeOf, textOf, toolFieldsOf, type Entry } from '../lint/field-values.ts';
import type { Caution } from '../lint/rules/release/evidence.ts';
import { listSome } from '../lint/rules/release/wording.ts';
import { runsInBackground } from '../loader/hooks.ts';
import type { Document, Hook, PluginParts } from '../loader/model.ts';
import { topOf } from '../source/location.ts';
import { optionsOf } from './changes.ts';
import { versionOf } from './plugin-state.ts';

export const cautionsBetween = (before: PluginParts, after: PluginParts): Caution[] => [
  ...widerGrants(before, after),
  ...narrowerGuards(before, after),
  ...requiredOptions(before, after),
];

/** Whether a permission rule such as `Bash(git *)` takes in all that another does. */
function covers(wide: string, narrow: string): boolean {
  const split = (text: string) => parseCondition(text) ?? { tool: text, pattern: '*' };
  const [a, b] = [split(wide), split(narrow)];
  const fits = (pattern: string, text: string) => {
    const [own = '', other = ''] = [pattern, text].map((each) => each.replace(/:\*$/, ' *'));
    return own === other || (own.endsWith('*') && `${other} `.startsWith(own.slice(0, -1)));
  };
  return (fits(a.tool, b.tool) || b.tool.startsWith(`${a.tool}__`)) && fits(a.pattern, b.pattern);
}

const beyond = (entries: readonly Entry[], limits: readonly Entry[]): Entry[] =>
  entries.filter(({ text }) => !limits.some((limit) => covers(limit.text, text)));

function widerGrants(before: PluginParts, after: PluginParts): Caution[] {
  const keyOf = ({ kind, name }: Document) => `${kind === 'agent'} ${name}`;
  const old = new Map(before.documents.map((document) => [keyOf(document), document]));
  return after.documents.flatMap((document): Caution[] => {
    const { kind, name, fields } = document;
    const was = old.get(keyOf(document));
    if (!was || kind === 'rule' || was.file.text === document.file.text) return [];
    const [allowedBefore = [], deniedBefore = []] = toolFieldsOf(was).map(entriesOf);
    const [allowed = [], denied = []] = toolFieldsOf(document).map(entriesOf);
    const caution = { cause: 'grant', kind, name } as const;
    // An agent with no list has every tool.
    const hadAll = kind === 'agent' && allowedBefore.length === 0;
    const hasAll = kind === 'agent' && allowed.length === 0;
    if (hasAll && !hadAll) return [{ ...caution, at: fields.get('name').at, text: 'may now use every tool' }];
    const granted = hadAll ? [] : beyond(allowed, allowedBefore);
    const freed = beyond(deniedBefore, denied).filter(
      (entry) => kind !== 'agent' || hasAll || beyond([entry], allowed).length === 0,
    );
    const tools = [...new Set([...granted, ...freed].map(({ text }) => quote(text)))];
    const at = granted[0] ? placeOf(granted[0]) : fields.get('name').at;
    return tools.length > 0 ? [{ ...caution, at, text: `may now use ${listSome(tools)}` }] : [];
  });
}

/** The events on which a hook stands between the model or the user and an action. */
const GUARDED = Object.entries(HOOK_EVENTS).filter(
  ([, { isGuard, holdsModel, everyConversation }]) => isGuard || (holdsModel && everyConversation),
);

const presentName = (tool: string): string => lookUp(TOOL_ALIASES, tool) ?? tool;

function narrowerGuards(before: PluginParts, after: PluginParts): Caution[] {
  const guardsOf = ({ hooks }: PluginParts) =>
    groupBy(
      hooks.filter((hook) => !hook.document && !runsInBackground(hook)),
      ({ event }) => event,
    );
  const [old, now] = [guardsOf(before), guardsOf(after)];
  return GUARDED.flatMap(([name, { isGuard }]): Caution[] => {
    const [was = [], is = []] = [old.get(name), now.get(name)];
    const caution = { cause: 'guard', kind: 'hook', name } as const;
    const [first] = is;
    if (was.length === 0) return [];
    if (!first) {
      const at = (after.hooks.find(({ event }) => event === name)?.handler ?? versionOf(after))?.at;
      return [{ ...caution, at: at ?? topOf(after.folder), text: 'can no longer block anything' }];
    }
    const lost = isGuard ? lostCalls(was, is) : [];
    const text = `no longer sees every call of ${listSome(lost.map(quote))}`;
    return lost.length > 0 ? [{ ...caution, at: first.group.get('matcher').at, text }] : [];
  });
}

/** The tools, or their calls under an `if`, that a handler saw and now does not. */
function lostCalls(before: readonly Hook[], after: readonly Hook[]): string[] {
  const matcherOf = ({ group }: Hook) => textOf(group.get('matcher'));
  const actionOf = ({ handler }: Hook) =>
    JSON.stringify(['command', 'args', 'prompt', 'url', 'tool'].map((key) => handler.get(key).value));
  /** What the hook sees of one tool, as a permission rule. */
  const callsOf = (hook: Hook, tool: string) => {
    const condition = textOf(hook.handler.get('if')).replace(/^\w+/, presentName) || tool;
    return covers(tool, condition) ? condition : undefined;
  };
  const lost = before.flatMap((hook) => {
    // A handler whose command changed may be any of the new ones.
    const same = after.filter((each) => actionOf(each) === actionOf(hook));
    const heirs = same.length > 0 ? same : after;
    return (exactNames(matcherOf(hook))?.map(presentName) ?? [...TOOLS, 'mcp__…']).flatMap((tool) => {
      const calls = matcherTakes(matcherOf(hook), tool) ? callsOf(hook, tool) : undefined;
      const sees = (heir: Hook) =>
        matcherTakes(matcherOf(heir), tool) !== false && covers(callsOf(heir, tool) ?? '', calls ?? '');
      return calls === undefined || heirs.some(sees) ? [] : calls;
    });
  });
  return [...new Set(lost)];
}

function requiredOptions(before: PluginParts, after: PluginParts): Caution[] {
  const needed = (plugin: PluginParts) =>
    optionsOf(plugin).filter((option) => option.get('required').value === true && !option.get('default').exists);
  const old = new Set(needed(before).map(({ key }) => key));
  return needed(after)
    .filter(({ key }) => !old.has(key))
    .map(({ key, keyAt }) => ({ cause: 'option', kind: 'option', name: key, at: keyAt, text: 'is now required' }));
}
