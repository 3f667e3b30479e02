import { UsageError } from '../core/errors.ts';
import { didYouMean } from '../core/suggest.ts';
import { plural, quote } from '../core/text.ts';
import { nameOf } from '../source/paths.ts';
import type { Case } from './case.ts';

/** A case must fit every filter that is given, and any one name in each. */
export interface Filters {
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
export function selectCases(all: readonly Case[], filters: Filters): readonly Case[] {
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
