import { didYouMean, nearNames } from '../../../core/suggest.ts';
import { quote } from '../../../core/text.ts';
import type { Plugin } from '../../../loader/model.ts';
import { skillBody } from '../../examples.ts';
import type { Rule } from '../../rule.ts';
import { matchesInBody } from './body-matches.ts';
import { componentsOf } from './component-names.ts';

export const unknownComponent: Rule = {
  id: 'unknown-component',
  severity: 'warning',
  why: 'The text sends the model or the user to a skill, command or agent of this plugin that does not exist.',
  bad: skillBody('If the tag fails, run /demo:shpi again.'),
  good: skillBody('If the tag fails, run /demo:ship again.'),
  *check(plugin) {
    if (plugin.kind !== 'plugin' || !/^[\w-]+$/.test(plugin.name)) return;
    const prefix = `${plugin.name}:`;
    const reference = new RegExp(`(?<![\\w:.-])${prefix}(\\w[\\w-]*(?::\\w[\\w-]*)*)(?![\\w*<{$-]|[./:]\\w)`, 'g');
    for (const document of plugin.documents) {
      if (!document.file.text.includes(prefix)) continue;
      for (const { groups, text, before, after, at } of matchesInBody(document, reference)) {
        const [name = ''] = groups;
        const known = namesFor(before, plugin);
        if (known.names.includes(name) || /\w\/$/.test(before)) continue;
        // A plugin's workflows are started in the same way, and are no documents.
        const certain = known.certain && !/workflow/i.test(before + after);
        if (!certain && nearNames(name, known.names).length === 0) continue;
        yield {
          at: at(),
          message: `${quote(text)} is no ${known.noun} of this plugin`,
          help: didYouMean(name, known.names) ?? 'add it, or correct the name',
        };
      }
    }
  },
};

/** What the words before a name show it to be. Without such words, only a near miss is surely a reference. */
function namesFor(before: string, plugin: Plugin): { noun: string; names: string[]; certain: boolean } {
  const { agents, skills } = componentsOf(plugin);
  if (/(?:\bsubagent_type\W{1,4}|\b(?:Agent|Task)\(["']?)$/.test(before)) {
    return { noun: 'agent', names: [...agents.keys()], certain: true };
  }
  const certain = /(?:(?:^|[\s`("'])\/|\bSkill\(["']?)$/.test(before);
  return { noun: 'component', names: [...skills.keys(), ...agents.keys()], certain };
}
