import { quote } from '../../../core/text.ts';
import type { StageRule } from '../../rule.ts';
import type { ReleaseEvidence } from './evidence.ts';
import { shipping } from './wording.ts';

export const loweredVersion: StageRule<ReleaseEvidence> = {
  id: 'lowered-version',
  stage: 'release',
  severity: 'warning',
  why: 'Claude Code installs a lower version like any other. But people read it as a step back, and later releases will run into versions that were used before.',
  released: [shipping('1.10.0')],
  bad: shipping('1.2.0'),
  good: shipping('1.11.0'),
  *checkEvidence({ plugins }) {
    for (const { name, version, higherVersion, sameVersion } of plugins) {
      if (!version || !higherVersion || sameVersion) continue;
      yield {
        at: version.at,
        message: `the version of ${quote(name)} went back from ${quote(higherVersion)} to ${quote(version.string)}`,
        help: `choose one above ${quote(higherVersion)}`,
      };
    }
  },
};
