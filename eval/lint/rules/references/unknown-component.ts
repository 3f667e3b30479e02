import { didYouMean } from '../../../core/suggest.ts';
import { quote } from '../../../core/text.ts';
import { placeOfPassage, regionOf } from '../../body-text.ts';
import { componentsOf, splitScope } from '../../component-names.ts';
import { agentWith, skillBody } from '../../examples.ts';
import { doubtAbout, loweredBy } from '../../prose-cues.ts';
import type { Rule } from '../../rule.ts';

/** A scoped name where it is surely a call: after `subagent_type`, a slash or `Skill(`, or beside "skill" or "agent". */
const CALL =
  /(?:(subagent_type["']?\s?[:=]\s?["'`]?)|(?<![\w/:.~-])\/|Skill\(["']?|(?:[Ss]kill|[Aa]gent):?\*{0,2} (?:[Uu]se )?`?|`(?=[\w-]{1,64}:[\w:+-]{1,99}` (?:skill|agent|subagent)))([a-z][\w-]{0,63}:[\w:+-]{0,99}\w)(?![\w:<{$*-]|\+\w)/g;

export const unknownComponent: Rule = {
  id: 'unknown-component',
  severity: 'warning',
  why: 'The text tells the model to call `plugin:name`, and that plugin has no such skill, command or agent. Names of plugins outside the linted folder are left alone. It is INFO when the text may warn against the call.',
  bad: { ...agentWith(), ...skillBody('Ask the `demo:reviwer` agent first.') },
  good: { ...agentWith(), ...skillBody('Ask the `demo:reviewer` agent first.') },
  *check(plugin, project) {
    for (const { file, frontMatter } of plugin.documents) {
      if (!/[a-z]:[a-z:]/.test(file.text)) continue;
      for (const { 0: whole, 1: delegates, 2: name = '', index } of file.text.matchAll(CALL)) {
        const scope = index < frontMatter.bodyStart ? undefined : splitScope(name, plugin, project);
        if (!scope) continue;
        const { agents, skills } = componentsOf(scope.owner);
        if (
          agents.has(scope.local) ||
          (!delegates && (skills.has(scope.local) || scope.owner.workflows.includes(scope.local)))
        )
          continue;
        const call = {
          file,
          bodyStart: frontMatter.bodyStart,
          offset: index + whole.length - name.length,
          written: name,
        };
        if (regionOf(call)?.kind === 'comment') continue;
        const known = [...agents.keys(), ...(delegates ? [] : skills.keys())].map(
          (each) => `${scope.owner.name}:${each}`,
        );
        yield loweredBy(doubtAbout(call, ['negated', 'planned', 'former']), {
          at: placeOfPassage(call),
          message: `${quote(name)} names no ${delegates ? 'agent' : 'skill, command or agent'} of that plugin`,
          help: didYouMean(name, known) ?? 'add it, or correct the name',
        });
      }
    }
  },
};
