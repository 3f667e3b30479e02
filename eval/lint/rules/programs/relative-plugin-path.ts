import { PLUGIN_ROOT, PROJECT_DIR, SKILL_DIR } from '../../../core/host/variables.ts';
import { quote } from '../../../core/text.ts';
import { childPath, isWithin, parentOf, pathBelow } from '../../../source/paths.ts';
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
      const { command, written, reason } = miss;
      const skill = parentOf(miss.file.path);
      const inSkill = command?.given.replaced.includes(SKILL_DIR) && isWithin(skill, reason.path);
      const [variable, base] = inSkill
        ? [SKILL_DIR, skill]
        : [plugin.kind === 'project' ? PROJECT_DIR : PLUGIN_ROOT, plugin.folder];
      const place =
        miss.access === 'run' && isWithin(childPath(base, 'bin'), reason.path) && !written.includes('/')
          ? 'on the PATH'
          : "in the user's project";
      yield {
        ...placeOf(miss),
        message: `${subjectOf(miss)} looks for ${quote(written)} ${place}, but the file is ${quote(pathBelow(plugin.folder, reason.path))}${plugin.kind === 'plugin' ? ' in the plugin' : ''}`,
        help: command
          ? `write ${quote(`\${${variable}}/${pathBelow(base, reason.path)}`)}`
          : 'start the path from the script\'s own folder, "$(dirname "$0")"',
      };
    }
  },
};
