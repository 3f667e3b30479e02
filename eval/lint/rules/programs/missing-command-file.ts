import { hook } from '../../examples.ts';
import type { Rule } from '../../rule.ts';
import { missesOf, missingFile } from './misses.ts';

const HOOK = hook('cat "${CLAUDE_PLUGIN_ROOT}/notes.txt"', 'SessionStart');

export const missingCommandFile: Rule = {
  id: 'missing-command-file',
  severity: 'critical',
  why: 'A command reads a file of the plugin that is not there. It is a warning when the file is only handed to a program, which may not need it, and when a Python script reads it from beside itself.',
  bad: HOOK,
  good: { ...HOOK, 'notes.txt': 'Releases are on Fridays.\n' },
  *check(plugin) {
    for (const miss of missesOf(plugin, 'missing')) {
      if (miss.access === 'read') yield missingFile(plugin, miss, 'needs');
      else if (miss.access === 'argument') yield missingFile(plugin, miss, 'is given');
    }
  },
};
