import { BUILT_IN_AGENTS } from '../../../core/host/fields.ts';
import { PLUGIN_SETTINGS, USER_SETTINGS } from '../../../core/host/names.ts';
import { didYouMean } from '../../../core/suggest.ts';
import { listChoices, quote } from '../../../core/text.ts';
import { componentsOf } from '../../component-names.ts';
import { agentWith } from '../../examples.ts';
import type { Rule } from '../../rule.ts';

export const ignoredSetting: Rule = {
  id: 'ignored-setting',
  severity: 'warning',
  why: "Claude Code takes only `agent` and `subagentStatusLine` from a plugin's settings, and `agent` only when it names an agent. A key that is no setting of Claude Code may be the plugin's own, and is INFO.",
  bad: { 'settings.json': { permissions: { allow: ['Bash(git *)'] } } },
  good: { ...agentWith(), 'settings.json': { agent: 'reviewer' } },
  *check(plugin) {
    const { kind, name, settings } = plugin;
    if (kind !== 'plugin') return;
    for (const setting of settings.flatMap((file) => file.members())) {
      const { key, value } = setting;
      const isOwn = !USER_SETTINGS.includes(key) && (Array.isArray(value) || !didYouMean(key, PLUGIN_SETTINGS));
      if (key === 'agent') {
        const agents = [...componentsOf(plugin).agents.keys()];
        const wanted = String(setting.string).replace(`${name}:`, '');
        // The agents of other plugins are not ours to know.
        if (agents.includes(wanted) || BUILT_IN_AGENTS.includes(wanted) || wanted.includes(':')) continue;
        const help = didYouMean(wanted, agents) ?? 'name one of the agents in agents/';
        yield { at: setting.at, message: `the plugin has no agent ${quote(value)}`, help };
      } else if (!PLUGIN_SETTINGS.includes(key) && !/^[$_]/.test(key)) {
        const help =
          key === 'hooks'
            ? 'move them to hooks/hooks.json'
            : (didYouMean(key, PLUGIN_SETTINGS) ?? `a plugin can set only ${listChoices(PLUGIN_SETTINGS.map(quote))}`);
        yield {
          at: setting.keyAt,
          message: `Claude Code ignores ${quote(key)} in a plugin's settings`,
          help,
          doubt: isOwn ? 'the plugin may read it itself' : undefined,
        };
      }
    }
  },
};
