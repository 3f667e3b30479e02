import { quote } from '../../../core/text.ts';
import { topOf } from '../../../source/location.ts';
import { childPath } from '../../../source/paths.ts';
import type { Rule } from '../../rule.ts';
import { needingPackage, packageUses } from './package-uses.ts';

export const skippedPackageInstall: Rule = {
  id: 'skipped-package-install',
  severity: 'warning',
  why: "Claude Code installs none of a plugin's packages when package.json has `overrides`, a package does not come from a registry, or the lockfile is old, binary or out of date. The plugin still works in a checkout that has them.",
  bad: needingPackage({ overrides: { dates: '1.0.0' } }),
  good: needingPackage(),
  *check(plugin, { isGitIgnored }) {
    const { folder, packages, packageJson, hasNodeModules } = plugin;
    if (!packages) return;
    const isShipped = (name: string) => isGitIgnored(folder) || !isGitIgnored(childPath(folder, name));
    const { lockfile } = packages;
    const obstacle = isShipped(lockfile) ? packages.obstacle : { reason: `git ignores ${lockfile}`, cure: 'commit it' };
    if (!obstacle || (hasNodeModules && isShipped('node_modules'))) return;
    const [use] = packageUses(plugin);
    if (!use) return;
    const value = obstacle.keys?.reduce((data, key) => data?.get(key), packageJson);
    yield {
      at: value?.keyAt ?? topOf(childPath(folder, 'package.json')),
      message: `Claude Code installs no package, since ${obstacle.reason}, but ${use.at.file} needs ${quote(use.name)}`,
      help: obstacle.cure,
      doubt: use.doubt,
    };
  },
};
