import { quote } from '../../../core/text.ts';
import { isSurelyRun } from '../../../loader/programs/model.ts';
import { locate, topOf } from '../../../source/location.ts';
import { pathBelow } from '../../../source/paths.ts';
import type { Rule } from '../../rule.ts';
import { hookScript, SHELL_SCRIPT } from './examples.ts';
import { subjectOf } from './misses.ts';

const PLUGIN = { ...hookScript('sh', 'check.sh', SHELL_SCRIPT), '.git/': '(a repository)\n' };
const HELP = 'commit it, with "git add -f" or a "!" line in .gitignore';

export const gitIgnoredFile: Rule = {
  id: 'git-ignored-file',
  severity: 'warning',
  why: "A file that git ignores is in the author's checkout, but not in the clone that users install. It is CRITICAL when a command needs it and the root's marketplace serves the plugin from the same repository.",
  bad: { ...PLUGIN, '.gitignore': 'scripts/\n' },
  good: { ...PLUGIN, '.gitignore': '*.log\n' },
  *check({ kind, folder, entry, programs }, { isGitIgnored }) {
    // A plugin that is ignored as a whole is shipped in some other way.
    if (kind !== 'plugin' || isGitIgnored(folder)) return;
    const seen = new Set<string>();
    const isNew = (path: string) => isGitIgnored(path) && !seen.has(path) && Boolean(seen.add(path));
    for (const reference of programs.references) {
      const { target, access, file, offset, role, guard, optional, madeLater, command } = reference;
      const isNeeded =
        isSurelyRun(role) &&
        access !== 'argument' &&
        !optional &&
        !madeLater &&
        (!guard || (guard === 'fallback' && command && access === 'run'));
      if (target.kind !== 'found' || !isNeeded || isGitIgnored(file.path) || !isNew(target.path)) continue;
      yield {
        at: locate(file, offset),
        severity: entry && role === 'run' && !guard ? 'critical' : undefined,
        message: `${subjectOf(reference)} needs ${quote(pathBelow(folder, target.path))}, which git ignores`,
        help: HELP,
      };
    }
    for (const { path, role, starts } of programs.scripts) {
      if (role !== 'tool' || starts.some(({ namedAt }) => namedAt) || !isNew(path)) continue;
      yield { at: topOf(path), message: 'git ignores this script, so users will not get it', help: HELP };
    }
  },
};
