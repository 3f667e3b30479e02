import validateMonitors from 'virtual:validators/monitors';
import { didYouMean } from '../../../core/suggest.ts';
import { quote } from '../../../core/text.ts';
import { componentsOf } from '../../component-names.ts';
import { schemaProblems } from '../../problems.ts';
import type { Rule } from '../../rule.ts';

export const invalidMonitor: Rule = {
  id: 'invalid-monitor',
  severity: 'critical',
  why: 'Claude Code loads no monitor from a list with a malformed entry or a repeated name. A monitor that waits for a skill that is not there gets a WARNING.',
  bad: { 'monitors/monitors.json': [{ name: 'log', command: 'tail -F app.log' }] },
  good: { 'monitors/monitors.json': [{ name: 'log', command: 'tail -F app.log', description: 'The app log' }] },
  *check(plugin) {
    const seen = new Set<unknown>();
    for (const list of plugin.monitorLists) {
      yield* schemaProblems(validateMonitors, list, 'Claude Code loads none of these monitors');
      for (const monitor of list.items()) {
        const name = monitor.get('name');
        if (name.exists && seen.has(name.value))
          yield { at: name.at, message: `two monitors are named ${quote(name.value)}`, help: 'rename one' };
        seen.add(name.value);

        const skill = /^on-skill-invoke:(.+)/
          .exec(monitor.get('when').string ?? '')?.[1]
          ?.replace(`${plugin.name}:`, '');
        if (skill === undefined) continue;
        const skills = [...componentsOf(plugin).skills.keys()];
        if (skills.includes(skill)) continue;
        yield {
          at: monitor.get('when').at,
          message: `the monitor waits for the skill ${quote(skill)}, which the plugin does not have`,
          help: didYouMean(skill, skills) ?? 'name one of its skills',
          severity: 'warning',
        };
      }
    }
  },
};
