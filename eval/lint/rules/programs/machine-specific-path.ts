import { quote } from '../../../core/text.ts';
import { hook } from '../../examples.ts';
import type { Rule } from '../../rule.ts';
import { hookScript, SHELL_SCRIPT } from './examples.ts';
import { missesOf, placeOf, subjectOf } from './misses.ts';

export const machineSpecificPath: Rule = {
  id: 'machine-specific-path',
  severity: 'critical',
  why: "A path into one person's home folder, or into one installed copy of the plugin, does not exist on other machines.",
  bad: hook('sh /Users/me/demo/scripts/check.sh'),
  good: hookScript('sh', 'check.sh', SHELL_SCRIPT),
  *check(plugin) {
    for (const miss of missesOf(plugin, 'machine')) {
      // That file is for one machine.
      if (miss.file.path.endsWith('settings.local.json')) continue;
      const inPlugin = plugin.kind === 'plugin';
      yield {
        ...placeOf(miss),
        ...(inPlugin && !miss.written.includes('.claude/plugins/') ? {} : { severity: 'warning' }),
        message: `${subjectOf(miss)} uses ${quote(miss.written)}, a path of one machine`,
        help: inPlugin
          ? 'start it from ${CLAUDE_PLUGIN_ROOT} or ${CLAUDE_PLUGIN_DATA}'
          : 'start it from ${CLAUDE_PROJECT_DIR}',
      };
    }
  },
};
