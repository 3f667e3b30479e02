import { groupBy } from '../../../core/lists.ts';
import type { Passage, Project, Readme } from '../../../loader/model.ts';
import { matchesIn, regionOf } from '../../body-text.ts';
import { isMadeUp } from '../../prose-cues.ts';

/** A `/plugin` or `claude plugin` command in a README. The passage is its argument. */
export interface InstallStep extends Passage {
  readonly verb: 'marketplace add' | 'install' | 'add';
}

/** A blank such as `<name>` is no match. */
const STEP =
  /(?:(?<![\w./-])\/plugin|\bclaude plugins?) (marketplace add|install|i|add) +(?:(?:-s|--scope)[ =]\w+ +|-[\w-]+ +)*["']?([\w.~/][\w.~/@:#+-]{0,300})(?![\w.~/@:#+<{$[*\\-])/g;
/** The other ways to add a marketplace: a flag of `install`, and an entry in the user's settings. */
const OTHER_ADD =
  /(?:\bplugins? install \S+ --marketplace[ =]|"extraKnownMarketplaces"[^}]{0,300}?"(?:repo|url)": ?")([\w.~/][\w.~/@:#+-]{0,300})(?![\w.~/@:#+<{$[*\\-])/g;
const BLANK = /\bpath\/to\b|\b(?:owner|user|org)\/repo\b|\.\.\./i;

export function installStepsOf({ file }: Pick<Readme, 'file'>): InstallStep[] {
  const matches = [...matchesIn(file, 0, STEP), ...matchesIn(file, 0, OTHER_ADD)].sort((a, b) => a.offset - b.offset);
  return matches.flatMap(({ offset, written: whole, groups }) => {
    const [verb, argument = ''] = groups.length > 1 ? groups : ['marketplace add', groups[0]];
    if (BLANK.test(argument) || argument.split(/[/@]/).some(isMadeUp)) return [];
    return {
      file,
      bodyStart: 0,
      offset: offset + whole.length - argument.length,
      written: argument.replace(/(?<=\w)[.:]$/, ''),
      verb: verb === 'marketplace add' || verb === 'add' ? verb : 'install',
    };
  });
}

export const isShown = (step: InstallStep): boolean => regionOf(step)?.kind !== 'comment';

export const isLocalSource = (source: string): boolean => /^[.~/]/.test(source);

/** `demo` of `https://github.com/me/demo.git#v1`, of `me/demo@v1` and of `./demo/`. */
const repositoryOf = (source: string): string =>
  (/^(?:\w+:\/\/[^/]+\/|git@[^:]+:)?[\w-]+\/([\w.-]+)/.exec(source)?.[1] ?? source.match(/[^/]+/g)?.at(-1) ?? '')
    .replace(/\.git$/, '')
    .toLowerCase();

/** `claude-demo-plugin` is the repository of `demo`. */
const stemOf = (name: string): string =>
  name.replace(/^(?:claude-code|claude|cc)-|-(?:claude-)?(?:plugin|skill)$/g, '');

/**
 * Whether a marketplace's source is the repository under the root. It is `other` only when the manifests name their
 * repository, and that is another one.
 */
export function identify(source: string, { rootName, plugins, marketplace }: Project): 'own' | 'other' | 'unknown' {
  if (/^\.\/?$/.test(source)) return 'own';
  const locals = plugins.filter(({ manifest }) => manifest);
  const named = locals.map(({ manifest, entry }) =>
    [manifest, entry]
      .flatMap((data) => [data?.get('repository').string, data?.get('homepage').string])
      .flatMap((url) => (url && /\bgit(?:hub|lab)\b/.test(url) ? repositoryOf(url) : [])),
  );
  // A few of a marketplace's plugins may be copies of other people's.
  const declared = [
    ...groupBy(
      named.flatMap((each) => [...new Set(each)]),
      String,
    ),
  ]
    .filter(([, votes]) => votes.length * 2 >= locals.length)
    .map(([repository]) => repository);
  const name = repositoryOf(source);
  if (declared.includes(name) || name === rootName.toLowerCase()) return 'own';
  const names = [marketplace?.data.get('name').string, ...locals.map((plugin) => plugin.name)];
  if (names.some((each) => each && stemOf(each.toLowerCase()) === stemOf(name))) return 'own';
  return declared.length > 0 || /^(?:https:\/\/github\.com\/)?anthropics\//.test(source) ? 'other' : 'unknown';
}
