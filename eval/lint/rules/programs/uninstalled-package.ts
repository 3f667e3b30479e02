import { quote } from '../../../core/text.ts';
import { parentOf } from '../../../source/paths.ts';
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
  'no-lockfile': [
    'the plugin has no lockfile that Claude Code reads',
    'commit package-lock.json, or bundle the script',
  ],
  undeclared: ['package.json does not list it', 'add it to "dependencies" and update the lockfile'],
} as const;

const UNNAMED = [
  'it is no file of the plugin, and nothing tells the user or the model to install it',
  'say in the skill how to install it, or add the missing module',
];
const COMES_WITH_OTHERS =
  /^(?:numpy|scipy|lxml|pydantic|PIL|urllib3|httpx|requests|typing_extensions|packaging|yaml|certifi|anyio|jinja2|tqdm|click|dateutil|google\w*|torch)\b/;

export const uninstalledPackage: Rule = {
  id: 'uninstalled-package',
  severity: 'warning',
  why: "Claude Code installs npm packages only for a plugin with a package.json and an npm or Bun lockfile, and never installs Python packages. The model can install what a script of a skill needs, so there it is enough to name the package: in the skill, a README, a list of requirements or the script's own advice.",
  bad: hookScript('node', 'check.mjs', 'import "zod";\n'),
  good: hookScript('node', 'check.mjs', 'import "node:fs";\n'),
  *check(plugin) {
    const misses = missesOf(plugin, 'package');
    const ofHost = new Set(misses.filter(({ role }) => role === 'run').map(({ file }) => file));
    for (const miss of misses) {
      const { role, file, written, reason } = miss;
      if (role !== 'run' && ofHost.has(file)) continue;
      const [cause, help] = role === 'run' ? CAUSES[reason.cause] : UNNAMED;
      const mayCome =
        role !== 'run' &&
        COMES_WITH_OTHERS.test(written) &&
        plugin.programs.references.some((other) => other.isNamed && parentOf(other.file.path) === parentOf(file.path));
      yield {
        ...placeOf(miss),
        ...(mayCome && { severity: undefined, doubt: 'it may come with another package that is named' }),
        message: `${quote(written)} will not be installed: ${cause}`,
        help,
      };
    }
  },
};
