import { quote } from '../../../core/text.ts';
import { manifestWith, marketplaceOf } from '../../examples.ts';
import type { Rule } from '../../rule.ts';

const EFFECTS = {
  version: "Claude Code goes by plugin.json, so users get no update when only the entry's version rises",
  name: 'the plugin is installed by one name, and its components carry the other',
};

export const mismatchedMarketplaceEntry: Rule = {
  id: 'mismatched-marketplace-entry',
  severity: 'warning',
  why: 'Where a marketplace entry and plugin.json differ in name or version, plugin.json wins once the plugin is installed. A name is INFO when plugin.json halves it, to give commands a short prefix, or when a second entry keeps an old name alive.',
  bad: { ...manifestWith({ version: '1.0.0' }), ...marketplaceOf({ name: 'demo', source: './', version: '1.1.0' }) },
  good: { ...manifestWith({ version: '1.1.0' }), ...marketplaceOf({ name: 'demo', source: './' }) },
  *check({ name, folder, entry, manifest }, { plugins }) {
    if (!entry || !manifest) return;
    const isAlias = plugins.some((each) => each.folder === folder && each.entry?.get('name').string === name);
    for (const [key, effect] of Object.entries(EFFECTS)) {
      const listed = entry.get(key).string;
      const own = manifest.get(key).string;
      if (listed === undefined || own === undefined || listed === own) continue;
      yield {
        at: entry.get(key).at,
        message: `the entry's ${key} is ${quote(listed)}, but ${manifest.file.path} says ${quote(own)}`,
        help: `make them agree: ${effect}`,
        doubt:
          key === 'name' && (isAlias || own.length * 2 <= listed.length)
            ? 'the names may differ on purpose'
            : undefined,
      };
    }
  },
};
