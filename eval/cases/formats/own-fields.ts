import { UsageError } from '../../core/errors.ts';
import { nearNames } from '../../core/suggest.ts';
import { quote } from '../../core/text.ts';
import type { Data } from '../../source/data.ts';
import { formatLocation } from '../../source/location.ts';

/** The keys that any case may have. */
export const COMMON_KEYS = ['id', 'name', 'description', 'tags'];

/**
 * The members that a project added for its own target. One that looks like a slip is refused, since it would drop an
 * assertion or a limit without a word. `ours` belong here, and `misplaced` at another level of the case.
 */
export function ownFieldsOf(
  data: Data,
  ours: readonly string[],
  misplaced: readonly string[] = [],
): Record<string, unknown> {
  const own = Object.entries(data.value as object).filter(([key]) => !ours.includes(key));
  for (const [key] of own) {
    const advice = misplaced.includes(key) ? 'it belongs at another level of the case' : adviceOn(key, ours);
    if (advice !== undefined) throw unknownKey(data, key, advice);
  }
  return Object.fromEntries(own);
}

/** For a case that goes to the plugin, where no code of the user's would get a field of their own. */
export function refuseOwnFields(data: Data, ours: readonly string[], misplaced: readonly string[]): undefined {
  const [key] = Object.keys(ownFieldsOf(data, ours, misplaced));
  if (key !== undefined)
    throw unknownKey(data, key, 'nothing would read it, so remove it, or move a note to "description"');
}

const unknownKey = (data: Data, key: string, advice: string): UsageError =>
  new UsageError(
    `${formatLocation(data.get(key).keyAt)}: ${data.label || 'the top level'} has the unknown key ${quote(key)}; ${advice}`,
  );

function adviceOn(key: string, ours: readonly string[]): string | undefined {
  const [near] = [...nearNames(key, ours), ...ours.filter((each) => each === `${key}s`)];
  if (near !== undefined) return `did you mean ${quote(near)}?`;
  const [firstWord = ''] = key.split(/[_-]/);
  const asserts = /^(expect|assert)/i.test(key) || nearNames(firstWord, ['expected', 'expect']).length > 0;
  return asserts ? 'it looks like an assertion, which would not be checked' : undefined;
}
