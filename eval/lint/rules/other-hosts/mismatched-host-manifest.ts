import { groupBy } from '../../../core/lists.ts';
import { quote } from '../../../core/text.ts';
import type { Data } from '../../../source/data.ts';
import { manifestWith, skill } from '../../examples.ts';
import type { Problem, Rule } from '../../rule.ts';
import { codexManifest } from './examples.ts';

export const mismatchedHostManifest: Rule = {
  id: 'mismatched-host-manifest',
  severity: 'warning',
  why: "One plugin's manifests should agree. A version that was left behind tells that host's users that there is nothing new. A name may differ on purpose, and gets an INFO.",
  bad: { ...skill(), ...manifestWith({ version: '1.1.0' }), ...codexManifest({ version: '1.0.0' }) },
  good: { ...skill(), ...manifestWith({ version: '1.1.0' }), ...codexManifest({ version: '1.1.0' }) },
  *checkProject({ plugins, otherHosts }) {
    const shipped = groupBy(
      otherHosts.flatMap((view) => view.plugins),
      ({ folder }) => folder,
    );
    for (const [folder, others] of shipped) {
      const [first, ...sharing] = plugins.filter((plugin) => plugin.kind === 'plugin' && plugin.folder === folder);
      // Entries that share a folder have no one name or version.
      const claude = [first?.manifest, sharing.length === 0 ? first?.entry : undefined].flatMap((data) => data ?? []);
      const own = others.flatMap(({ isOwn, manifest }) => (isOwn && manifest ? manifest : []));
      const entries = others.flatMap(({ entry }) => entry ?? []);
      yield* mismatches('name', claude, own);
      yield* mismatches('version', claude, [...own, ...entries]);
    }
  },
};

/** `1.2.0+codex.3` is a build of 1.2.0. */
const withoutBuild = ({ string }: Data) => string?.replace(/(?<=\d)\+.*/, '');

/** Holds the others to Claude Code's value, or else to the first of their own. */
function* mismatches(key: 'name' | 'version', claude: readonly Data[], others: readonly Data[]): Generator<Problem> {
  const stated = (list: readonly Data[]) => list.map((data) => data.get(key)).filter(({ string }) => string);
  const [standard] = stated([...claude, ...others]);
  for (const field of stated(others)) {
    if (!standard || withoutBuild(field) === withoutBuild(standard)) continue;
    yield {
      at: field.at,
      message: `the ${key} is not the same in all of the plugin's manifests`,
      help: `make them agree: this one says ${quote(field.string)}, and ${standard.file.path} says ${quote(standard.string)}`,
      severity: key === 'name' ? 'info' : 'warning',
    };
  }
}
