import { quote } from '../../../core/text.ts';
import { pathBelow } from '../../../source/paths.ts';
import { marketplaceOf } from '../../examples.ts';
import type { Rule } from '../../rule.ts';
import { marketplaceWithout } from '../../unlisted.ts';

const notes = { 'plugins/notes/.claude-plugin/plugin.json': { name: 'notes' } };

export const unlistedPlugin: Rule = {
  id: 'unlisted-plugin',
  severity: 'warning',
  why: 'Nobody can install a plugin that sits in a marketplace but has no entry in it. It is INFO when the README of the marketplace presents other plugins and not this one, which may be held back.',
  bad: { ...notes, ...marketplaceOf({ name: 'demo', source: './' }) },
  good: { ...notes, ...marketplaceOf({ name: 'demo', source: './' }, { name: 'notes', source: './plugins/notes' }) },
  *check(plugin, project) {
    const { name, folder, manifest } = plugin;
    const market = marketplaceWithout(plugin, project);
    if (!market || !manifest || folder === market.folder) return;
    // One in `.claude/` is for the repository's own contributors.
    if (/(^|\/)\./.test(folder)) return;
    const readme = project.readmes.find((each) => each.folder === market.folder)?.file.text ?? '';
    const isHeldBack =
      !readme.includes(name) && project.plugins.some((each) => each.entry && readme.includes(each.name));
    yield {
      doubt: isHeldBack ? 'the README leaves it out too, so it may be held back' : undefined,
      at: manifest.get('name').at,
      message: `plugin ${quote(name)} has no entry in the marketplace`,
      help: `add { "name": ${quote(name)}, "source": "./${pathBelow(market.folder, folder)}" } to its "plugins"`,
    };
  },
};
