import type { Rule } from '../../rule.ts';
import { hookScript, SHELL_SCRIPT } from './examples.ts';
import { missesOf, missingFile } from './misses.ts';

export const missingHookScript: Rule = {
  id: 'missing-hook-script',
  severity: 'critical',
  why: 'The hook fails each time its event fires. Python then exits with 2, which blocks the tool call. It is a WARNING for a file in a folder such as `dist/` that publishing or a set-up step may build.',
  bad: hookScript('bash', 'check.sh'),
  good: hookScript('bash', 'check.sh', SHELL_SCRIPT),
  *check(plugin) {
    for (const miss of missesOf(plugin, 'missing', 'folder')) {
      if (miss.command?.launcher === 'hook' && miss.access === 'run') yield missingFile(plugin, miss, 'runs');
    }
  },
};
