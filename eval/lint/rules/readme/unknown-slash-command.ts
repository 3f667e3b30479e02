import { BUILT_IN_COMMANDS } from '../../../core/host/names.ts';
import { didYouMean, nearNames } from '../../../core/suggest.ts';
import { quote } from '../../../core/text.ts';
import type { Plugin, Project } from '../../../loader/model.ts';
import { nameOf } from '../../../source/paths.ts';
import { matchesIn, regionOf, type BodyMatch } from '../../body-text.ts';
import { componentsOf, splitScope } from '../../component-names.ts';
import { skill } from '../../examples.ts';
import { doubtAbout, isMadeUp, withDoubt } from '../../prose-cues.ts';
import type { Problem, Rule } from '../../rule.ts';

/** Not a path, a URL, a closing tag or a pattern. */
const SLASH =
  /\/(?<=(?:^|[\s`"(|]|\*\*)\/)([a-z][\w+-]{0,63}(?::[\w+-]{1,64}){0,3})(?![\w/<{$[+-]|[.:]\S*[\w<{[]|:?\*[^*]|:\*)/gm;

export const unknownSlashCommand: Rule = {
  id: 'unknown-slash-command',
  severity: 'warning',
  why: "The README tells users to type a slash command that the plugin does not have. A name with no prefix is INFO unless it is a slip for one of the plugin's, since another plugin may supply it.",
  bad: { ...skill(), 'README.md': 'Run `/demo:release`.\n' },
  good: { ...skill(), 'README.md': 'Run `/demo:ship`.\n' },
  *checkProject(project) {
    const known = new Set([...BUILT_IN_COMMANDS, ...project.plugins.flatMap(bareCommandsOf)]);
    for (const { file, folder } of project.readmes) {
      const own = project.plugins.filter((each) => each.kind === 'plugin' && (folder === '' || each.folder === folder));
      const [first] = own;
      if (!first) continue;
      for (const match of matchesIn(file, 0, SLASH)) {
        const [name = ''] = match.groups;
        if (known.has(name) || isMadeUp(name.replace(/.*:/, ''))) continue;
        const problem = explainScoped(name, first, project) ?? explainOther(match, name, own, project);
        if (!problem || regionOf(match)?.kind === 'comment') continue;
        const message = `${quote(match.written)} is not a skill or command of the plugin`;
        yield withDoubt(doubtAbout(match, ['negated', 'otherHost', 'planned', 'former']), {
          at: match.at(),
          message,
          ...problem,
        });
      }
    }
  },
};

const commandsOf = (plugin: Plugin): string[] => [...componentsOf(plugin).skills.keys(), ...plugin.workflows];

/** In a plugin, a name with a colon answers only after the plugin's prefix. */
const bareCommandsOf = (plugin: Plugin): string[] =>
  commandsOf(plugin).filter(
    (name) => plugin.kind !== 'plugin' || !(plugin.manifest ?? plugin.entry) || !name.includes(':'),
  );

const OF_ANOTHER = 'another plugin may supply it';

type Advice = Pick<Problem, 'help' | 'doubt'> | undefined;

function explainScoped(name: string, plugin: Plugin, project: Project): Advice {
  const { owner, local } = splitScope(name, plugin, project) ?? {};
  if (!owner || local === undefined || commandsOf(owner).includes(local)) return undefined;
  if (componentsOf(owner).agents.has(local)) return { help: 'it is an agent, which has no slash command' };
  const names = commandsOf(owner).map((each) => `${owner.name}:${each}`);
  const nested = names.find((each) => each.endsWith(`:${local}`));
  return {
    help: nested ? `did you mean ${quote(nested)}?` : (didYouMean(name, names) ?? 'add it, or correct the name'),
  };
}

function explainOther(match: BodyMatch, name: string, own: readonly Plugin[], project: Project): Advice {
  const [prefix = '', ...rest] = name.split(':');
  if (rest.length > 0) {
    if (project.plugins.some((plugin) => plugin.name === prefix)) return undefined;
    const holder = own.find((plugin) => commandsOf(plugin).includes(name));
    if (holder) return { help: `write ${quote(`/${holder.name}:${name}`)}, since the plugin's prefix comes first` };
    // The prefix is the name in plugin.json, whatever the folder, the marketplace or an old name says.
    const owner = own.find((plugin) => commandsOf(plugin).includes(rest.join(':')));
    if (!owner) return undefined;
    const aliases = [
      owner.name,
      nameOf(owner.folder),
      project.rootName,
      project.marketplace?.data.get('name').string ?? '',
    ];
    const isOwn =
      aliases.some((each) => each && (each.includes(prefix) || prefix.includes(each))) ||
      nearNames(prefix, aliases).length > 0;
    const help = `the prefix of this plugin's commands is ${quote(`${owner.name}:`)}`;
    return { help, doubt: isOwn ? undefined : OF_ANOTHER };
  }
  // A word more or less makes another name, not a slip.
  const wordsOf = (text: string) => text.split('-').length;
  const near = nearNames(name, own.flatMap(commandsOf)).find(
    (each) => wordsOf(each) === wordsOf(name) || each.replaceAll('-', '') === name.replaceAll('-', ''),
  );
  const isTyped = /\b(?:run|type|invoke|use)\b:? *\**`$/i.test(match.before);
  if (near && (isTyped || /(?:`|^\s*)$/.test(match.before))) return { help: `did you mean ${quote(near)}?` };
  return isTyped ? { help: 'add it, or say which plugin supplies it', doubt: OF_ANOTHER } : undefined;
}
