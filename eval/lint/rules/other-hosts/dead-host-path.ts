import type { OtherHost } from '../../../core/other-hosts/host.ts';
import { quote } from '../../../core/text.ts';
import type { HostPath } from '../../../loader/other-hosts/model.ts';
import { skill } from '../../examples.ts';
import { respellPath } from '../../letter-case.ts';
import type { Problem, Rule } from '../../rule.ts';
import { codexManifest } from './examples.ts';

export const deadHostPath: Rule = {
  id: 'dead-host-path',
  severity: 'critical',
  why: 'When the "skills" path in their manifest leads nowhere, Codex and Copilot CLI install the plugin with none of those skills. A marketplace entry with no folder cannot be installed. Any other path gets a WARNING, as does any of Cursor\'s, and that of a plugin with no skills to lose.',
  bad: { ...skill(), ...codexManifest({ skills: './codex-skills/' }) },
  good: { ...skill(), ...codexManifest({ skills: './skills/' }) },
  *checkProject({ otherHosts, plugins }) {
    const withSkills = new Set(
      plugins
        .filter(({ kind, documents }) => kind !== 'project' && documents.some((each) => each.kind === 'skill'))
        .map(({ folder }) => folder),
    );
    for (const { host, sources, plugins: shipped } of otherHosts) {
      yield* sources.flatMap((source) => problemOf(host, source, true) ?? []);
      for (const { folder, paths } of shipped.filter(({ isOwn }) => isOwn))
        yield* paths.flatMap((path) => problemOf(host, path, path.field === 'skills' && withSkills.has(folder)) ?? []);
    }
  },
};

function problemOf(
  host: OtherHost,
  { field, data, path, target, isIgnored }: HostPath,
  isLoss: boolean,
): Problem | undefined {
  const { at, string: written = '' } = data;
  const subject = `${host.name}'s ${field} path ${quote(written)}`;
  if (isIgnored)
    return { at, message: `${subject} is ignored`, help: `it must ${host.pathForm?.words}`, severity: 'warning' };
  if (target.kind === 'file' || target.kind === 'folder') return undefined;
  if (target.kind === 'outside')
    return { at, message: `${subject} leads out of the plugin`, help: 'move the files into it', severity: 'warning' };
  const right = respellPath(written, path, target);
  return {
    at,
    message: `${subject} does not exist`,
    help: right ? `write ${quote(right)}: letter case matters` : 'add it, or correct the path',
    severity: isLoss && host.version ? 'critical' : 'warning',
  };
}
