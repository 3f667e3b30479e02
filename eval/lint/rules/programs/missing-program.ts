import { ABSENT_PROGRAMS, DEFAULT_PLATFORMS, PLATFORM_NAMES, type Platform } from '../../../core/platforms.ts';
import { listChoices, quote } from '../../../core/text.ts';
import type { Plugin } from '../../../loader/model.ts';
import { hook } from '../../examples.ts';
import type { Rule } from '../../rule.ts';
import { programsNeededBy } from './needed-programs.ts';

export const missingProgram: Rule = {
  id: 'missing-program',
  severity: 'warning',
  why: "A stock system lacks this program, so the command fails there. `portability.platforms` names the systems. A program that the plugin's server fetches with `uvx` or `npx` is not installed by that. Code that first looks for the program, or asks which system it is on, is left alone, and so are the scripts that only such code runs. It is INFO in a project, whose machines may all be alike, and when the plugin's README or description names only the other system.",
  bad: hook('python -m json.tool'),
  good: hook('python3 -m json.tool'),
  *check(plugin, { config, readmes }) {
    const platforms = config.portability?.platforms ?? DEFAULT_PLATFORMS;
    const isForOthers = (lacking: readonly Platform[]) => {
      const readme = readmes.find(({ folder }) => folder === plugin.folder)?.file.text;
      const text = `${plugin.manifest?.get('description').string} ${readme}`;
      const named = DEFAULT_PLATFORMS.filter((platform) => text.includes(PLATFORM_NAMES[platform]));
      return named.length > 0 && !named.some((platform) => lacking.includes(platform));
    };
    const seen = new Set<string>();
    const fetchers = fetchersOf(plugin);
    for (const { name, at, beside, isCheckedByCallers } of programsNeededBy(plugin)) {
      const key = `${at.file} ${name}`;
      const fetcher = fetchers.get(name);
      if (fetcher && !seen.has(key)) {
        seen.add(key);
        yield {
          at,
          message: `${quote(name)} is not on the PATH of a user for whom the server fetches it with ${fetcher}`,
          help: `start it with ${fetcher} here too`,
        };
      }
      const absence = ABSENT_PROGRAMS.find(({ programs }) => programs.test(name));
      const lacking = platforms.filter((platform) => absence?.from.includes(platform));
      if (!absence || lacking.length === 0 || seen.has(key) || at.file.endsWith('settings.local.json')) continue;
      if (beside.some((other) => absence.rivals?.test(other) && !absence.programs.test(other))) continue;
      if (isCheckedByCallers?.()) continue;
      seen.add(key);
      yield {
        at,
        doubt:
          plugin.kind === 'project' || (!config.portability?.platforms && isForOthers(lacking))
            ? 'it may never run on such a system'
            : undefined,
        message: `a stock ${listChoices(lacking.map((platform) => PLATFORM_NAMES[platform]))} system has no ${quote(name)}`,
        help: absence.instead
          ? `write "${absence.instead}"`
          : 'look for it first, with "command -v", or set "portability.platforms" in the config',
      };
    }
  },
};

/** The programs that a plugin's servers fetch on each start, and what fetches each. */
function fetchersOf({ kind, programs }: Plugin): Map<string, string> {
  const fetchers = new Map<string, string>();
  for (const { launcher, text, owner } of kind === 'plugin' ? programs.commands : []) {
    if (launcher !== 'server' || !/^(uvx|npx|bunx)$/.test(text)) continue;
    const words = owner?.get('args').items() ?? [];
    const name = words.find(({ string }) => !string?.startsWith('-'))?.string;
    if (name) fetchers.set(name.replace(/(?<=.)[@=[].*/, ''), text);
  }
  return fetchers;
}
