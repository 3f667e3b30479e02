import { BUILT_IN_AGENTS } from '../../../core/host/fields.ts';
import { didYouMean } from '../../../core/suggest.ts';
import { quote } from '../../../core/text.ts';
import type { Passage, Plugin, Project } from '../../../loader/model.ts';
import { matchesInBody, placeOfPassage, regionOf } from '../../body-text.ts';
import { componentsOf, splitScope } from '../../component-names.ts';
import { agentWith, skillBody } from '../../examples.ts';
import { doubtAbout, isMadeUp, withDoubt } from '../../prose-cues.ts';
import type { Problem, Rule } from '../../rule.ts';

/** A scoped name where it is surely a call: after `subagent_type`, a slash or `Skill(`, or beside "skill" or "agent". */
const CALL =
  /(?:(subagent_type["']?\s?[:=]\s?["'`]?)|(?<![\w/:.~<-])\/|Skill\(["']?|(?:[Ss]kill|[Aa]gent):?\*{0,2} (?:[Uu]se )?`?|`(?=[\w-]{1,64}:[\w:+-]{1,99}` (?:skill|agent|subagent)))([a-z][\w-]{0,63}:[\w:+-]{0,99}\w)(?![\w:<{$*-]|\+\w)/g;

export const unknownComponent: Rule = {
  id: 'unknown-component',
  severity: 'warning',
  why: 'The text tells the model to call `plugin:name`, and that plugin has no such skill, command or agent. Names of plugins outside the linted folder are left alone. In a plugin that has agents, a `subagent_type` with no prefix must be one of those or of Claude Code. It is INFO when the text may warn against the call, or can do without it.',
  bad: { ...agentWith(), ...skillBody('Ask the `demo:reviwer` agent first.') },
  good: { ...agentWith(), ...skillBody('Ask the `demo:reviewer` agent first.') },
  *check(plugin, project) {
    yield* findGoneAgents(plugin, project);
    for (const { file, frontMatter } of plugin.documents) {
      if (!/[a-z]:[a-z:]/.test(file.text)) continue;
      const { bodyStart } = frontMatter;
      yield* [...file.text.matchAll(CALL)].flatMap(({ 0: whole, 1: delegates, 2: written = '', index }) => {
        const call = { file, bodyStart, offset: index + whole.length - written.length, written };
        return (index >= bodyStart && explain(call, delegates !== undefined, plugin, project)) || [];
      });
    }
  },
};

function explain(call: Passage, delegates: boolean, plugin: Plugin, project: Project): Problem | undefined {
  const scope = splitScope(call.written, plugin, project);
  if (!scope) return undefined;
  const { owner, local } = scope;
  const { agents, skills } = componentsOf(owner);
  if (agents.has(local) || (!delegates && (skills.has(local) || owner.workflows.includes(local)))) return undefined;
  if (regionOf(call)?.kind === 'comment') return undefined;
  const known = [...agents.keys(), ...(delegates ? [] : skills.keys())].map((each) => `${owner.name}:${each}`);
  return withDoubt(isMadeUp(local) ? 'example' : doubtAbout(call, ['negated', 'planned', 'former', 'optional']), {
    at: placeOfPassage(call),
    message: `${quote(call.written)} names no ${delegates ? 'agent' : 'skill, command or agent'} of that plugin`,
    help: didYouMean(call.written, known) ?? 'add it, or correct the name',
  });
}

const BARE_AGENT = /subagent_type["']?\s?[:=]\s?["'`]?([a-z][\w-]*)(?![\w:.<{$*([-])/g;

/** `unprefixed-agent` reports the bare name of an agent that is there. */
function* findGoneAgents(plugin: Plugin, { plugins }: Project): Generator<Problem> {
  const callers = plugin.documents.filter(({ file }) => file.text.includes('subagent_type'));
  if (plugin.kind !== 'plugin' || callers.length === 0 || componentsOf(plugin).agents.size === 0) return;
  const matches = callers.flatMap((document) => [...matchesInBody(document, BARE_AGENT)]);
  if (
    matches.every(({ groups: [name = ''] }) => componentsOf(plugin).agents.has(name) || BUILT_IN_AGENTS.includes(name))
  )
    return;
  const names = plugins.flatMap((each) => [...componentsOf(each).agents.keys()]).map((name) => name.replace(/.*:/, ''));
  const known = new Set([...names, ...BUILT_IN_AGENTS].map((name) => name.toLowerCase()));
  for (const match of matches) {
    const [written = ''] = match.groups;
    if (known.has(written.toLowerCase())) continue;
    const { file, bodyStart } = match;
    const call = { file, bodyStart, offset: match.offset + match.written.length - written.length, written };
    yield withDoubt(
      isMadeUp(call.written) ? 'example' : doubtAbout(call, ['negated', 'former', 'optional', 'otherHost']),
      {
        at: placeOfPassage(call),
        message: `${quote(call.written)} names no agent of the plugin or of Claude Code`,
        help: didYouMean(call.written, names) ?? 'add the agent, or correct the name',
      },
    );
  }
}
