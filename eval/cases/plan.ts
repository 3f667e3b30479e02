import type { Environment } from '../core/environment.ts';
import { UsageError } from '../core/errors.ts';
import { didYouMean } from '../core/suggest.ts';
import { plural, quote } from '../core/text.ts';
import type { Workspace } from '../loader/workspace.ts';
import { nameOf } from '../source/paths.ts';
import type { Case, Suite } from './case.ts';
import { findCaseFiles } from './find-files.ts';
import { casesOf, loadSuites, warnOfEmptySuites } from './load-suites.ts';
import { resolveSettings, type GivenSettings, type Settings } from './settings.ts';

export interface PlanOptions extends GivenSettings, Filters {
  /** The only source of keys, and of the `EVAL_` settings. */
  readonly env: Environment;
  /** Where the paths in these options start (default: the root). Those in config and `env` start at the root. */
  readonly cwd?: string;
}

export interface Plan {
  readonly settings: Settings;
  /** All that were loaded, whatever the filters. */
  readonly suites: readonly Suite[];
  readonly cases: readonly Case[];
  readonly warnings: string[];
  /** The cases that were left out, since they need a model. */
  readonly leftOut?: number;
}

/** Finds, reads, checks and filters the cases. */
export function planCases(workspace: Workspace, options: PlanOptions): Plan {
  const { root, config } = workspace;
  const settings = resolveSettings(options, options.env, config.cases);
  const warnings: string[] = [];
  const base = (options.dataset && options.cwd) ?? root;
  const given = settings.dataset?.length ? { base, paths: settings.dataset } : undefined;
  const warn = (message: string) => void warnings.push(message);
  const suites = loadSuites(workspace, findCaseFiles(root, given, warn), { warn });
  const cases = selectCases(casesOf(suites), { ...options, tags: settings.tags });
  return { settings, suites, cases, warnings: [...warnings, ...warnOfEmptySuites(suites)] };
}

/** A case must fit every filter that is given, and any one name in each. */
interface Filters {
  readonly tags?: readonly string[];
  readonly suites?: readonly string[];
  readonly cases?: readonly string[];
  readonly modules?: readonly string[];
  /** `index` counts from 1. */
  readonly shard?: { readonly index: number; readonly count: number };
}

const FILTERS = [
  { key: 'tags', noun: 'tag', namesOf: ({ tags }: Case) => tags },
  {
    key: 'suites',
    noun: 'suite',
    namesOf: ({ suite: { name, file } }: Case) => [name, nameOf(name), file, nameOf(file)],
  },
  {
    key: 'cases',
    noun: 'id',
    namesOf: ({ id, suite: { module } }: Case) => (module === undefined ? [id] : [id, id.slice(module.length + 1)]),
  },
  { key: 'modules', noun: 'module', namesOf: ({ suite: { module } }: Case) => (module === undefined ? [] : [module]) },
] as const;

/** Throws for a name that nothing has, since a slip would leave cases unrun without a word. */
function selectCases(all: readonly Case[], filters: Filters): readonly Case[] {
  let cases = all;
  for (const { key, noun, namesOf } of FILTERS) {
    const wanted = new Set(filters[key]);
    if (wanted.size === 0) continue;
    const known = new Set(all.flatMap(namesOf));
    const unknown = [...wanted].find((name) => !known.has(name));
    if (unknown !== undefined) {
      const hint = didYouMean(unknown, known) ?? 'see skillgate cases list';
      throw new UsageError(`no case has the ${noun} ${quote(unknown)}; ${hint}`);
    }
    cases = cases.filter((each) => namesOf(each).some((name) => wanted.has(name)));
  }
  if (cases.length === 0 && all.length > 0) throw new UsageError('no cases fit all of the filters');
  const { index = 1, count = 1 } = filters.shard ?? {};
  if (index > 1 && index > cases.length)
    throw new UsageError(`no cases are left for shard ${index}/${count}: the run has ${plural(cases.length, 'case')}`);
  return cases.filter((_, i) => i % count === index - 1);
}
