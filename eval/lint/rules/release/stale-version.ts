import { quote, shortRef } from '../../../core/text.ts';
import type { StageRule } from '../../rule.ts';
import type { ReleaseEvidence } from './evidence.ts';
import { listFiles, shipping, surelyUsed } from './wording.ts';

export const staleVersion: StageRule<ReleaseEvidence> = {
  id: 'stale-version',
  stage: 'release',
  severity: 'critical',
  why: 'Claude Code updates a plugin only when its version changes. Until then it answers "already at the latest version", and users keep the old files. A changed file beside code that a component runs is a WARNING. One that the plugin does not seem to use is INFO.',
  released: [shipping('1.0.0')],
  bad: shipping('1.0.0', 'Test, then tag the release.'),
  good: shipping('1.0.1', 'Test, then tag the release.'),
  *checkEvidence({ plugins }) {
    for (const { name, version, since, files, pin } of plugins) {
      if (!version || !since || pin || since.version !== version.string || files.length === 0) continue;
      const used = surelyUsed(files);
      const facts = `${quote(name)} is still ${quote(version.string)}, as at ${shortRef(since.ref)}`;
      const likely = files.filter(({ use }) => use === 'likely');
      const missed = `${facts}, so its users will not get the changes to ${listFiles(used.length > 0 ? used : likely)}`;
      const help = 'raise the version, or remove it so that every commit is a release';
      const [at, doubt] = [version.at, 'the plugin may not use what changed'];
      if (used.length > 0) yield { at, message: missed, help };
      else if (likely.length > 0) yield { at, message: missed, help, severity: 'warning', doubt };
      else
        yield {
          at,
          message: `${facts}; only ${listFiles(files)} changed`,
          help: 'raise the version if users need that',
          doubt,
        };
    }
  },
};
