import { quote } from '../core/text.ts';
import { isOnScale, readDecimal, SCALE } from '../judge/scale.ts';

/** `<scenario>.score-4.5.md`, also as `score-4.md`, `x_score_4,5.txt` and the like. */
const LABELLED = /^((?:.*[._ -])?score[-_ =]?)(-?\d+(?:[.,]\d+)?)((?:\.[a-z][a-z\d]*)*)$/is;

/** The score in a sample's file name, or why there is none. */
export function readLabel(name: string): number | { readonly problem: string } {
  const text = LABELLED.exec(name)?.[2];
  if (text === undefined) return { problem: 'the file name has no readable label' };
  const label = readDecimal(text);
  return isOnScale(label)
    ? label
    : { problem: `the label ${quote(text)} is off the scale of ${SCALE.low} to ${SCALE.high}` };
}

/** The same name or path with another label. */
export const withLabel = (path: string, label: string): string =>
  path.replace(/[^/]*$/, (name) => name.replace(LABELLED, (_, before, __, after) => `${before}${label}${after}`));
