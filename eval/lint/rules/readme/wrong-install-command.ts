import { ANTHROPIC_MARKETPLACES } from '../../../core/host/names.ts';
import { didYouMean, nearNames } from '../../../core/suggest.ts';
import { quote } from '../../../core/text.ts';
import type { Project } from '../../../loader/model.ts';
import { placeOfPassage } from '../../body-text.ts';
import { marketplaceOf, skill } from '../../examples.ts';
import { doubtAbout, withDoubt } from '../../prose-cues.ts';
import type { Problem, Rule } from '../../rule.ts';
import { identify, installStepsOf, isShown, type InstallStep } from './install-steps.ts';

const installing = (id: string) => ({
  ...skill(),
  ...marketplaceOf({ name: 'demo', source: './' }),
  'README.md': `Run \`/plugin marketplace add acme/demo\`, then \`/plugin install ${id}\`.\n`,
});

type Verdict = Omit<Problem, 'at'> | undefined;

export const wrongInstallCommand: Rule = {
  id: 'wrong-install-command',
  severity: 'warning',
  why: "Claude Code installs only `<plugin>@<marketplace>` or `<plugin>`, by the names in marketplace.json. A repository's name, a path or a URL finds nothing, and there is no `plugin add`. Translated READMEs, install pages and install scripts are read too. It is INFO when the README may mean another marketplace.",
  bad: installing('demo@acme'),
  good: installing('demo@tools'),
  *checkProject(project) {
    const all = [...project.readmes, ...project.installGuides.map((file) => ({ file }))].map(installStepsOf);
    for (const steps of all) {
      // A plugin's README often leaves it to the root's to add the marketplace.
      const sources = addsIn(steps).length > 0 ? steps : (all[0] ?? []);
      for (const step of steps.filter(({ verb }) => verb !== 'marketplace add')) {
        const verdict = checkForm(step, project) ?? checkNames(step, sources, all[0] ?? [], project);
        if (!verdict || !isShown(step)) continue;
        yield withDoubt(doubtAbout(step, ['negated', 'example', 'otherHost', 'planned', 'former']), {
          at: placeOfPassage(step),
          ...verdict,
        });
      }
    }
  },
};

const addsIn = (steps: readonly InstallStep[]) => steps.filter(({ verb }) => verb === 'marketplace add');

function namesOf({ marketplace }: Project): { market?: string; entries: string[] } {
  const entries = marketplace?.data.get('plugins').items() ?? [];
  return {
    market: marketplace?.data.get('name').string,
    entries: entries.flatMap((entry) => entry.get('name').string ?? []),
  };
}

function checkForm({ verb, written }: InstallStep, project: Project): Verdict {
  if (verb === 'install' && !/\/|^\./.test(written)) return undefined;
  const { market = '<marketplace>', entries } = namesOf(project);
  const words = written.split('@', 1)[0]?.split('/') ?? [];
  const plugin = words.findLast((word) => entries.includes(word)) ?? '<plugin>';
  return {
    message:
      verb === 'add'
        ? 'Claude Code has no "plugin add" command'
        : `"plugin install" takes names, not ${/@.*\//.test(written) ? 'a repository after the "@"' : 'a path or a repository'}`,
    help: `add the marketplace, then write "plugin install ${plugin}@${market}"`,
  };
}

function checkNames(
  step: InstallStep,
  steps: readonly InstallStep[],
  atRoot: readonly InstallStep[],
  project: Project,
): Verdict {
  const { market, entries } = namesOf(project);
  const [plugin = '', named] = step.written.split('@');
  if (market === undefined) return undefined;
  const renamed = project.marketplace?.data.get('renames').get(plugin).exists;
  const listedAs = project.plugins.find(({ name }) => name === plugin)?.entry?.get('name').string;
  const isListed = renamed || entries.includes(plugin);
  const meant = isListed ? plugin : (listedAs ?? nearNames(plugin, entries)[0]);
  const only = entries.length === 1 ? entries[0] : undefined;

  if (named === undefined || named === market) {
    // With no "@", the plugin may be in any marketplace that the user has.
    const isOurs = named || meant || plugin === market;
    if (isListed || !isOurs) return undefined;
    const right = meant ?? only;
    return {
      message: `the marketplace lists no plugin ${quote(plugin)}`,
      help: right ? `did you mean ${quote(right)}?` : (didYouMean(plugin, entries) ?? 'list it, or correct the name'),
    };
  }
  if (ANTHROPIC_MARKETPLACES.includes(named)) return undefined;
  const added = addsIn(steps);
  const source = added.findLast(({ file, offset }) => file !== step.file || offset < step.offset) ?? added[0];
  const whose = source ? identify(source.written, project) : 'unknown';
  const right = meant ?? (entries.includes(named) && plugin === market ? named : undefined);
  if (!right && !(only && added.length === 1 && whose === 'own')) return undefined;
  // The README adds another marketplace by the name that it then uses.
  if (whose === 'other' && source?.written.toLowerCase().includes(named.toLowerCase())) return undefined;
  const sources = new Set([...added, ...addsIn(atRoot)].map(({ written }) => written));
  const mayMeanAnother = whose === 'other' || (whose === 'unknown' && sources.size > 1);
  return {
    message: `the marketplace is named ${quote(market)}, not ${quote(named)}`,
    help: `write "${right ?? only}@${market}"`,
    doubt: mayMeanAnother ? 'the text may mean another marketplace' : undefined,
  };
}
