import { PLUGIN_ROOT, SKILL_DIR } from '../../../core/host/variables.ts';
import { quote } from '../../../core/text.ts';
import { isWithin, parentOf, pathBelow } from '../../../source/paths.ts';
import { hook } from '../../examples.ts';
import type { Rule } from '../../rule.ts';
import { hookScript, SHELL_SCRIPT } from './examples.ts';
import { missesOf, placeOf, subjectOf } from './misses.ts';

export const relativePluginPath: Rule = {
  id: 'relative-plugin-path',
  severity: 'warning',
  why: "Commands run in the user's project, and a server's `cwd` is ignored, so a relative path does not reach the plugin's own file.",
  bad: { ...hook('./scripts/check.sh'), 'scripts/check.sh': SHELL_SCRIPT },
  good: hookScript('', 'check.sh', SHELL_SCRIPT),
  *check(plugin) {
    for (const miss of missesOf(plugin, 'relative')) {
      const folder = parentOf(miss.file.path);
      const inSkill = miss.command?.given.replaced.includes(SKILL_DIR) && isWithin(folder, miss.fault.path);
      const path = inSkill
        ? `\${${SKILL_DIR}}/${pathBelow(folder, miss.fault.path)}`
        : `\${${PLUGIN_ROOT}}/${pathBelow(plugin.folder, miss.fault.path)}`;
      yield {
        ...placeOf(miss),
        message: `${subjectOf(miss)} looks for ${quote(miss.written)} in the user's project, but the file is the plugin's`,
        help: miss.command ? `write ${quote(path)}` : 'start the path from the script\'s own folder, "$(dirname "$0")"',
      };
    }
  },
};
