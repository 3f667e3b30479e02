import { recordIn } from '../../../core/objects.ts';
import { quote } from '../../../core/text.ts';
import type { Rule } from '../../rule.ts';
import { needingPackage, packageUses } from './package-uses.ts';

/** A package that depends on one of these builds or downloads its native code in its install script. */
const BUILDERS = ['bindings', 'nan', 'node-gyp', 'prebuild-install', 'node-pre-gyp', '@mapbox/node-pre-gyp'];

export const unbuiltPackage: Rule = {
  id: 'unbuilt-package',
  severity: 'warning',
  why: 'Claude Code runs no install script. A package that builds or downloads native code in one fails as it loads.',
  bad: needingPackage({}, { hasInstallScript: true, dependencies: { 'prebuild-install': '7' } }),
  good: needingPackage({}, { hasInstallScript: true, dependencies: { 'node-gyp-build': '4' } }),
  *check(plugin) {
    const { packages } = plugin;
    if (!packages || packages.obstacle || packages.scripted.size === 0) return;
    for (const { name, at, doubt } of packageUses(plugin)) {
      const entry = packages.scripted.get(`node_modules/${name}`);
      if (!entry) continue;
      const needs = Object.keys(recordIn(entry.dependencies));
      const builds = needs.some((each) => BUILDERS.includes(each));
      // Its native code is in the package, or in one package for each platform.
      if (needs.includes('node-gyp-build') || (!builds && entry.optionalDependencies)) continue;
      yield {
        at,
        message: `${quote(name)} has an install script, which Claude Code does not run`,
        help: 'use a package that ships its built files, or build it into ${CLAUDE_PLUGIN_DATA} from a SessionStart hook',
        doubt: doubt ?? (builds ? undefined : 'the package may work without it'),
      };
    }
  },
};
