import { distance } from 'fastest-levenshtein';
import { byCodePoint, listChoices, quote } from './text.ts';

const fold = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, '');
const letters = (name: string): string => name.split('').sort().join('');

/** The known names that `name` could be a slip for, nearest first. Letter case and separators are free. */
export function nearNames(name: string, known: Iterable<string>): string[] {
  const typed = fold(name);
  const allowed = typed.length < 4 ? 0 : typed.length < 8 ? 1 : 2;
  const near: { candidate: string; edits: number }[] = [];
  for (const candidate of new Set(known)) {
    const folded = fold(candidate);
    if (candidate === name || Math.abs(folded.length - typed.length) > allowed) continue;
    const plain = distance(typed, folded);
    // Two swapped letters are one slip, though Levenshtein counts two.
    const edits = plain === 2 && letters(typed) === letters(folded) ? 1 : plain;
    if (edits <= allowed) near.push({ candidate, edits });
  }
  return near.sort((a, b) => a.edits - b.edits || byCodePoint(a.candidate, b.candidate)).map((each) => each.candidate);
}

/** Among more, a near name is near by chance, and many searches would take long. */
const MOST_NAMES = 1000;

/** `did you mean "x"?`, or undefined when no known name is near or contains `name`. */
export function didYouMean(name: string, known: Iterable<string>): string | undefined {
  const unique = new Set<string>();
  for (const each of known) if (unique.add(each).size > MOST_NAMES) return undefined;
  const names = [...unique];
  const near = nearNames(name, names);
  const typed = fold(name);
  const partial = name.length < 4 ? [] : names.filter((each) => each !== name && fold(each).includes(typed));
  // A word that many names hold, such as "List", points to none of them.
  const choices = near.length > 0 || partial.length > 2 ? near.slice(0, 3) : partial;
  return choices.length > 0 ? `did you mean ${listChoices(choices.map(quote))}?` : undefined;
}
