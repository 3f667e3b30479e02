import { quote } from '../../../core/text.ts';
import type { Rule } from '../../rule.ts';
import { hookScript } from './examples.ts';
import { missesOf, placeOf } from './misses.ts';

const CAUSES = {
  python: [
    'it is not in the standard library or beside the script',
    'bundle it, or run the script with "uv run" and declare it there',
  ],
  'no-manifest': [
    'the plugin has no package.json at its root',
    'add package.json and package-lock.json, or bundle the script',
  ],
  'no-lockfile': ['the plugin has no lockfile that the host reads', 'commit package-lock.json, or bundle the script'],
  undeclared: ['package.json does not list it', 'add it to "dependencies" and update the lockfile'],
} as const;

export const uninstalledPackage: Rule = {
  id: 'uninstalled-package',
  severity: 'warning',
  why: 'The host installs npm packages only for a plugin with a package.json and an npm or Bun lockfile, and never installs Python packages.',
  bad: hookScript('node', 'check.mjs', 'import "zod";\n'),
  good: hookScript('node', 'check.mjs', 'import "node:fs";\n'),
  *check(plugin) {
    for (const miss of missesOf(plugin, 'package')) {
      const [cause, help] = CAUSES[miss.reason.cause];
      yield { ...placeOf(miss), message: `${quote(miss.written)} will not be installed: ${cause}`, help };
    }
  },
};
