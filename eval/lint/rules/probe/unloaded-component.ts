import { quote } from '../../../core/text.ts';
import { isSkillOrCommand } from '../../../loader/documents.ts';
import type { Document, Plugin } from '../../../loader/model.ts';
import { locate } from '../../../source/location.ts';
import { isWithin, parentOf } from '../../../source/paths.ts';
import { skill } from '../../examples.ts';
import type { SameFault } from '../../rule.ts';
import { placeOfPlugin, type ProbeRule } from './evidence.ts';
import { fold, isLoaded, namesOf } from './loaded.ts';

export const unloadedComponent: ProbeRule = {
  id: 'unloaded-component',
  stage: 'probe',
  severity: 'warning',
  why: 'Your own Claude Code did not load a skill, command or agent that skillgate expected. Git may ignore the file, or Claude Code may be newer than our tables. One that it loads and that skillgate has not checked is INFO.',
  bad: { ...skill(), '.gitignore': 'ship/\n' },
  good: { ...skill(), '.gitignore': 'build/\n' },
  *checkEvidence({ plugin, host }, project) {
    if (!host?.isLoaded) return;
    const { documents, workflows, manifest, entry } = plugin;
    const lists = [
      { loaded: host.commands, expected: documents.filter(isSkillOrCommand) },
      { loaded: host.agents, expected: documents.filter(({ kind }) => kind === 'agent') },
    ];
    // The host is given the plugin alone, so it cannot see what a marketplace adds to a manifest or takes away.
    const hasEntry = ['skills', 'commands', 'agents'].some((field) => entry?.get(field).exists);
    for (const { loaded, expected } of lists) {
      for (const document of hasEntry && manifest ? [] : expected) {
        if (isLoaded(document, host)) continue;
        const isIgnored = project.isGitIgnored(document.file.path);
        yield {
          at: locate(document.file, 0),
          message: `Claude Code ${host.version} does not load the ${document.kind} ${quote(document.name)}`,
          help: isIgnored ? 'git ignores this file, so an install lacks it' : '"claude --debug" may say why',
          sameAs: foreseenFor(document, plugin),
        };
      }
      const known = new Set([...expected.flatMap(namesOf), ...workflows.map(fold)]);
      for (const name of hasEntry ? [] : loaded.filter((each) => !known.has(fold(each)))) {
        yield {
          at: placeOfPlugin(plugin),
          message: `Claude Code ${host.version} also loads ${quote(name)}, which skillgate has not checked`,
          help: 'a newer skillgate may know this kind of component',
          severity: 'info',
        };
      }
    }
  },
};

function foreseenFor({ file: { path } }: Document, { unloaded }: Plugin): SameFault[] {
  const above = unloaded.filter((other) => isWithin(parentOf(other.path), path));
  return [
    { rules: ['oversized-component', 'oversized-front-matter'], places: [{ file: path }] },
    { rules: ['hidden-commands'], places: above.map((other) => ({ file: other.path })) },
  ];
}
