import { groupBy } from '../../../core/lists.ts';
import { plural, quote } from '../../../core/text.ts';
import type { Plugin } from '../../../loader/model.ts';
import { foldersAbove } from '../../../source/paths.ts';
import { agentWith, marketplaceOf } from '../../examples.ts';
import type { Rule } from '../../rule.ts';

const indexer = '---\nname: indexer\ndescription: Builds an index of terms.\n---\nList the terms.\n';
const entry = (name: string, agent: string) => ({ name, source: './tools', strict: false, agents: [agent] });
const toolsIn = (folder: string) => ({
  [`tools/${folder}/reviewer.md`]: Object.values(agentWith())[0] ?? '',
  [`tools/${folder}/indexer.md`]: indexer,
  ...marketplaceOf(entry('review', `./${folder}/reviewer.md`), entry('index', `./${folder}/indexer.md`)),
});

export const sharedEntrySource: Rule = {
  id: 'shared-entry-source',
  severity: 'warning',
  why: "The lists in a marketplace entry add to the default folders of its source. So entries that share a source each install all of its agents and commands. Only `skills` narrows, and only when the source is the marketplace's own folder.",
  bad: toolsIn('agents'),
  good: toolsIn('roles'),
  *checkProject({ plugins }) {
    const listed = plugins.filter((plugin) => plugin.entry);
    for (const sharers of groupBy(listed, ({ folder }) => folder).values()) {
      const meant = new Set(sharers.flatMap(listedPaths));
      // With a plugin.json and no lists, the entries are names for one plugin.
      if (sharers.length < 2 || (meant.size === 0 && sharers.some(({ manifest }) => manifest))) continue;
      for (const plugin of sharers) {
        const own = new Set(listedPaths(plugin));
        // An entry that lists nothing, among some that do, is the bundle of them all.
        if (own.size === 0 && meant.size > 0) continue;
        const extra = plugin.documents
          .map(({ file }) => file.path)
          .filter((path) => !isAmong(own, path) && (meant.size === 0 || isAmong(meant, path)));
        if (!plugin.entry || extra.length === 0) continue;
        const more = extra.length > 1 ? ` and ${plural(extra.length - 1, 'more component')}` : '';
        yield {
          at: plugin.entry.get('source').at,
          message: `${quote(plugin.name)} shares its source with another entry, so both install ${extra[0]}${more}`,
          help: 'give each entry a folder of its own; the others that share this one are not listed',
        };
        break;
      }
    }
  },
};

const listedPaths = ({ entry: own, declaredPaths }: Plugin): string[] =>
  declaredPaths.filter(({ data }) => data.file === own?.file).map(({ path }) => path);

const isAmong = (paths: ReadonlySet<string>, path: string): boolean =>
  [path, ...foldersAbove(path)].some((each) => paths.has(each));
