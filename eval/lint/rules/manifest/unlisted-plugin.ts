import { quote } from '../../../core/text.ts';
import { isDraft } from '../../../loader/set-aside.ts';
import { isWithin, pathBelow } from '../../../source/paths.ts';
import { marketplaceOf } from '../../examples.ts';
import type { Rule } from '../../rule.ts';
import { marketplaceEntriesOf } from './manifests.ts';

const notes = { 'plugins/notes/.claude-plugin/plugin.json': { name: 'notes' } };

export const unlistedPlugin: Rule = {
  id: 'unlisted-plugin',
  severity: 'warning',
  why: 'Nobody can install a plugin that sits in a marketplace but has no entry in it.',
  bad: { ...notes, ...marketplaceOf({ name: 'demo', source: './' }) },
  good: { ...notes, ...marketplaceOf({ name: 'demo', source: './' }, { name: 'notes', source: './plugins/notes' }) },
  foldsRepeats: 'alike',
  *check({ name, folder, entry, manifest }, project) {
    const market = project.marketplaces.findLast((each) => isWithin(each.folder, folder));
    if (!market || entry || !manifest || folder === market.folder) return;
    // A marketplace with no list at all has a finding of its own.
    if (!Array.isArray(market.data.get('plugins').value)) return;
    // One in `.claude/` is for the repository's own contributors.
    if (/example|template|sample|(^|\/)\./.test(folder) || isDraft(folder)) return;
    // An entry may fetch the plugin from this same repository by URL.
    if (marketplaceEntriesOf(project).some((each) => each.get('name').string === name)) return;
    yield {
      at: manifest.get('name').at,
      message: `plugin ${quote(name)} has no entry in the marketplace`,
      help: `add { "name": ${quote(name)}, "source": "./${pathBelow(market.folder, folder)}" } to its "plugins"`,
    };
  },
};
