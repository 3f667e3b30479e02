import { quote, wordsOf } from '../../../core/text.ts';
import { agentWith } from '../../examples.ts';
import type { StageRule } from '../../rule.ts';
import type { Caution, ReleaseEvidence } from './evidence.ts';
import { shipping } from './wording.ts';

export const breakingPatch: StageRule<ReleaseEvidence> = {
  id: 'breaking-patch',
  stage: 'release',
  severity: 'warning',
  why: 'Users take a patch to be safe. When it removes or renames something that they call, or needs an option that they have not set, their prompts, settings and other plugins stop working. With `--probe`, a server whose tools no longer take the same calls is CRITICAL.',
  released: [{ ...shipping('1.0.0'), ...agentWith() }],
  bad: shipping('1.0.1'),
  good: shipping('2.0.0'),
  *checkEvidence({ plugins }) {
    for (const { name: plugin, version, since, isPatch, gone, cautions } of plugins) {
      if (!version || !isPatch) continue;
      const breaks: (Pick<Caution, 'kind' | 'name' | 'text'> & Partial<Caution>)[] = [
        ...gone.map(({ kind, name, renamedTo }) => ({
          kind,
          name,
          text: renamedTo === undefined ? 'is gone' : `is now ${quote(renamedTo)}`,
        })),
        ...cautions.filter(({ cause }) => cause === 'option' || cause === 'tool'),
      ];
      for (const { kind, name, text, cause, doubt } of breaks) {
        yield {
          at: version.at,
          message: `the ${wordsOf(kind, ' ')} ${quote(name)} ${text}, but ${quote(plugin)} went only from ${quote(since?.version)} to ${quote(version.string)}`,
          help: 'keep it as it was, or raise the major or minor version',
          ...(cause === 'tool' && { severity: doubt ? 'warning' : 'critical', doubt }),
        };
      }
    }
  },
};
