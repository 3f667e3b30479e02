import { formatCount, quote } from '../../../core/text.ts';
import { manifestWith, skillBody } from '../../examples.ts';
import type { Example } from '../../rule.ts';
import type { ChangedFile } from './evidence.ts';

const MOST_NAMED = 3;

/** `a, b, c and 4 more`. */
export function listSome(names: readonly string[]): string {
  const more = names.length - MOST_NAMED;
  return `${names.slice(0, MOST_NAMED).join(', ')}${more > 0 ? ` and ${formatCount(more)} more` : ''}`;
}

export const listFiles = (files: readonly ChangedFile[]): string => listSome(files.map(({ path }) => quote(path)));

export const surelyUsed = (files: readonly ChangedFile[]): ChangedFile[] => files.filter(({ use }) => use === 'sure');

/** A plugin with one skill, for the examples. */
export const shipping = (version: string, body = 'Tag the release.'): Example => ({
  ...manifestWith({ version }),
  ...skillBody(body),
});
