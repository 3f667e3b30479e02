import { quote, shortRef } from '../../../core/text.ts';
import type { StageRule } from '../../rule.ts';
import type { ReleaseEvidence } from './evidence.ts';
import { shipping } from './wording.ts';

export const reusedVersion: StageRule<ReleaseEvidence> = {
  id: 'reused-version',
  stage: 'release',
  severity: 'critical',
  why: 'Claude Code keeps a folder for each version that it has installed. When a version comes back, a user who once had it is told that the plugin was updated, and gets the files of that time.',
  released: [shipping('1.0.0'), shipping('1.1.0', 'Test, then tag the release.')],
  bad: shipping('1.0.0', 'Build, then tag the release.'),
  good: shipping('1.1.1', 'Build, then tag the release.'),
  *checkEvidence({ plugins }) {
    for (const { name, version, sameVersion } of plugins) {
      if (!version || !sameVersion) continue;
      yield {
        at: version.at,
        message: `${quote(name)} was already ${quote(version.string)} at ${shortRef(sameVersion.ref)}, with other files; users who installed that will get those`,
        help: 'choose a version that was never used',
      };
    }
  },
};
