import { quote } from '../../../core/text.ts';
import { hook } from '../../examples.ts';
import type { Rule } from '../../rule.ts';
import { hookScript, SHELL_SCRIPT } from './examples.ts';
import { missesOf, placeOf, subjectOf } from './misses.ts';

export const fileOutsidePlugin: Rule = {
  id: 'file-outside-plugin',
  severity: 'critical',
  why: "Installing copies only the plugin's folder, so a path that leaves it works in the author's checkout and nowhere else. A script that only climbs to a folder above still runs, and gets an INFO.",
  bad: hook('sh "${CLAUDE_PLUGIN_ROOT}/../shared/check.sh"'),
  good: hookScript('sh', 'check.sh', SHELL_SCRIPT),
  *check(plugin) {
    for (const miss of missesOf(plugin, 'outside')) {
      yield {
        ...placeOf(miss),
        ...(!miss.command &&
          /\.\.\/?$/.test(miss.written) && {
            severity: 'info',
            doubt: 'the script may not need anything in that folder',
          }),
        message: `${subjectOf(miss)} needs ${quote(miss.written)}, which is outside the plugin`,
        help: /ROOT\}\w/.test(miss.written)
          ? 'put a slash after the variable'
          : 'move the file into the plugin, or link to it from there',
      };
    }
  },
};
