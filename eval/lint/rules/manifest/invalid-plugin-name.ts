import { ANTHROPIC_MARKETPLACES, INSTALLABLE_NAME, RESERVED_PLUGIN_NAME } from '../../../core/host/names.ts';
import { quote } from '../../../core/text.ts';
import { manifestWith } from '../../examples.ts';
import type { Problem, Rule } from '../../rule.ts';
import { manifestsOf } from './manifests.ts';

const KEBAB = 'use lower-case letters, digits and hyphens';

export const invalidPluginName: Rule = {
  id: 'invalid-plugin-name',
  severity: 'critical',
  why: "Claude Code refuses a plugin name with a space or other punctuation. A name that passes as Anthropic's own, or is not in kebab case, installs and runs. Only the validator objects, so a reserved name gets a WARNING. Where the validator only warns, as of letter case or `claude` as a later word, it is INFO.",
  bad: manifestWith({ name: 'release tools' }),
  good: manifestWith({ name: 'release-tools' }),
  *checkProject(project) {
    const anthropics = ANTHROPIC_MARKETPLACES.includes(project.marketplace?.data.get('name').string ?? '');
    const seen = new Set<unknown>();
    for (const name of manifestsOf(project).map((manifest) => manifest.get('name'))) {
      const problem = name.string === undefined ? undefined : problemOf(name.string, anthropics);
      if (!problem) continue;
      // The entry repeats the name in plugin.json, and one warning is enough.
      const severity = problem.severity && seen.has(name.string) ? 'info' : problem.severity;
      seen.add(name.string);
      yield { ...problem, severity, at: name.at, message: `plugin name ${quote(name.string)} ${problem.message}` };
    }
  },
};

function problemOf(name: string, anthropics: boolean): Omit<Problem, 'at'> | undefined {
  if (!INSTALLABLE_NAME.test(name)) return { message: 'cannot be installed', help: KEBAB };
  const help = 'name it for what it does';
  if (!anthropics && RESERVED_PLUGIN_NAME.test(name))
    return { message: 'is reserved for Anthropic, which fails validation', help, severity: 'warning' };
  if (!/^[a-z0-9]+(-[a-z0-9]+)*$/.test(name))
    return {
      message: 'is not in kebab case, which the Claude.ai marketplace requires',
      help: KEBAB,
      severity: 'info',
    };
  if (anthropics || !/-(claude|anthropic)(-|$)/.test(name)) return undefined;
  return { message: "reads as one of Anthropic's own, which fails strict validation", help, severity: 'info' };
}
