import { quote } from '../../../core/text.ts';
import type { Plugin, Project } from '../../../loader/model.ts';
import { childPath, isWithin } from '../../../source/paths.ts';
import { skill } from '../../examples.ts';
import { unfetchedProblem } from '../../problems.ts';
import type { Rule } from '../../rule.ts';

export const emptyPlugin: Rule = {
  id: 'empty-plugin',
  severity: 'warning',
  why: 'A plugin installs without a word when Claude Code finds nothing in it: when its marketplace entry names the wrong folder, or when its components are all in `.claude/`, which only a project reads.',
  bad: { '.claude/skills/ship/SKILL.md': Object.values(skill())[0] ?? '' },
  good: skill(),
  *check(plugin, project) {
    const { kind, name, folder, manifest, entry } = plugin;
    if (kind !== 'plugin' || !declaresNothing(plugin) || hasBrokenFile(folder, project)) return;
    if (project.validData.some((path) => isWithin(childPath(folder, 'themes'), path))) return;
    // A marketplace that lists it nowhere does not install it.
    if (project.marketplaces.length > 0 && !entry) return;
    const message = `Claude Code finds no component in the plugin ${quote(name)}`;
    if (entry && !manifest) {
      const { at } = entry.get('source');
      yield project.isUnfetched(folder)
        ? unfetchedProblem(at, message)
        : { at, message, help: 'name the folder that holds .claude-plugin/ or skills/' };
    } else if (
      manifest &&
      project.plugins.some((each) => each.kind === 'project' && each.folder === folder && each.documents.length > 0)
    ) {
      yield { at: manifest.at, message, help: 'move them out of .claude/, or name their paths in the manifest' };
    }
  },
};

/** A plugin that only depends on others needs no files. */
const declaresNothing = (plugin: Plugin): boolean =>
  ![plugin.manifest, plugin.entry].some((data) => data?.get('dependencies').exists) &&
  [
    plugin.documents,
    plugin.workflows,
    plugin.hookSets,
    plugin.mcpServers,
    plugin.lspServers,
    plugin.monitorLists,
    plugin.settings,
    plugin.declaredPaths,
    plugin.unloaded,
    plugin.programs.scripts,
  ].every((parts) => parts.length === 0);

const hasBrokenFile = (folder: string, { unreadable, json }: Project): boolean =>
  unreadable.some(({ path }) => isWithin(folder, path)) ||
  json.some(({ parsed, file }) => !('data' in parsed) && isWithin(folder, file.path));
