import { quote } from '../../../core/text.ts';
import { marketplaceOf } from '../../examples.ts';
import type { StageRule } from '../../rule.ts';
import type { ReleaseEvidence } from './evidence.ts';
import { listFiles, shipping, surelyUsed } from './wording.ts';

const pinnedTo = (ref: string) => marketplaceOf({ name: 'demo', source: { source: 'github', repo: 'team/demo', ref } });

export const outdatedPin: StageRule<ReleaseEvidence> = {
  id: 'outdated-pin',
  stage: 'release',
  severity: 'warning',
  why: 'A marketplace entry with a `ref` or `sha` gives users that commit. Later work reaches nobody until the entry moves, whatever the version says.',
  released: [{ ...shipping('1.0.0'), ...pinnedTo('demo--v1.0.0') }],
  bad: { ...shipping('1.1.0', 'Test, then tag the release.'), ...pinnedTo('demo--v1.0.0') },
  good: { ...shipping('1.1.0', 'Test, then tag the release.'), ...pinnedTo('demo--v1.1.0') },
  *checkEvidence({ plugins }) {
    for (const { name, version, since, files, pin } of plugins) {
      if (!pin) continue;
      const isBumped = version && version.string !== since?.version;
      const missed = isBumped ? `version ${quote(version.string)}` : `the changes to ${listFiles(surelyUsed(files))}`;
      yield {
        at: pin.at,
        message: `the entry holds ${quote(name)} at ${quote(pin.string)}, so its users will not get ${missed}`,
        help: `to release, ${version && !isBumped ? 'raise the version and ' : ''}point "${pin.key}" at the new commit`,
      };
    }
  },
};
