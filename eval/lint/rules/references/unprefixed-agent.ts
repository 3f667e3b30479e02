import { BUILT_IN_AGENTS } from '../../../core/host/fields.ts';
import { quote } from '../../../core/text.ts';
import type { Plugin } from '../../../loader/model.ts';
import { matchesInBody } from '../../body-text.ts';
import { componentsOf } from '../../component-names.ts';
import { agentWith, skillBody } from '../../examples.ts';
import { replaceAll } from '../../problems.ts';
import { doubtAbout, withDoubt } from '../../prose-cues.ts';
import type { Rule } from '../../rule.ts';

const AGENT_TYPE = /(?<=subagent_type\W{1,4})(\w[\w-]*)(?![\w:-])/g;

export const unprefixedAgent: Rule = {
  id: 'unprefixed-agent',
  severity: 'warning',
  why: "The Agent tool finds a plugin's agent only as <plugin>:<name>, or as <plugin>:<folder>:<name> in a subfolder. A call without the prefix fails, and the model has to guess again. It is INFO in a rule file, and where an agent shows how it is called.",
  bad: { ...agentWith(), ...skillBody('Start the Agent tool with subagent_type: "reviewer".') },
  good: { ...agentWith(), ...skillBody('Start the Agent tool with subagent_type: "demo:reviewer".') },
  *check(plugin) {
    if (plugin.kind !== 'plugin') return;
    for (const document of plugin.documents) {
      if (!document.file.text.includes('subagent_type')) continue;
      const calls = [...matchesInBody(document, AGENT_TYPE)].filter(
        ({ written }) => fullNameOf(written, plugin) && !BUILT_IN_AGENTS.includes(written),
      );
      for (const call of calls) {
        const right = `${plugin.name}:${fullNameOf(call.written, plugin)}`;
        const isShown = document.kind === 'rule' || (document.kind === 'agent' && document.name === call.written);
        yield withDoubt(isShown ? 'example' : doubtAbout(call, ['negated']), {
          at: call.at(),
          message: `Claude Code finds no agent by the name ${quote(call.written)}`,
          help: `write ${quote(right)}`,
          // With no manifest, the plugin's name is only that of its folder.
          fix: replaceAll(call.file, [call.offset], call.written, (plugin.manifest ?? plugin.entry) && right),
        });
      }
    }
  },
};

function fullNameOf(name: string, plugin: Plugin): string | undefined {
  const { agents } = componentsOf(plugin);
  if (agents.has(name)) return name;
  const nested = [...agents.keys()].filter((each) => each.endsWith(`:${name}`));
  return nested.length === 1 ? nested[0] : undefined;
}
