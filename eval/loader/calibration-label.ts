import type { Scale } from '../core/judge-run.ts';
import { quote } from '../core/text.ts';
import { describeScale, isOnScale, readDecimal } from '../judge/scale.ts';

/** `<scenario>.score-4.5.md`, also as `score-4.md`, `x_score_4,5.txt` and the like. */
const LABELLED = /^((?:.*[._ -])?score[-_ =]?)(-?\d+(?:[.,]\d+)?)((?:\.[a-z][a-z\d]*)*)$/is;

/** The score in a sample's file name, or why there is none. A rubric that cannot be read has no scale to hold it to. */
export function readLabel(name: string, scale: Scale | undefined): number | { readonly problem: string } {
  const text = LABELLED.exec(name)?.[2];
  if (text === undefined) return { problem: 'the file name has no readable label' };
  const label = readDecimal(text);
  return !scale || isOnScale(label, scale)
    ? label
    : { problem: `the label ${quote(text)} is off the scale of ${describeScale(scale)}` };
}

/** The same name or path with another label. */
export const withLabel = (path: string, label: string): string =>
  path.replace(/[^/]*$/, (name) => name.replace(LABELLED, (_, before, __, after) => `${before}${label}${after}`));
