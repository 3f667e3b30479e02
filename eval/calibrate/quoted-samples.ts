import { quote } from '../core/text.ts';
import type { Group } from './selection.ts';

/** A sample is looked for in pieces of this many letters. One of fewer than `LEAST` letters is in any text by chance. */
const PIECE = 40;
const LEAST = 12;

/** A quotation may be wrapped, indented or marked up in its own way. */
const lettersOf = (text: string): string =>
  text
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

/** A judge that has seen a sample as an example in its rubric agrees on it, however it does on new work. */
export const warnOfQuotedSamples = (groups: readonly Group[]): string[] =>
  groups.flatMap(({ rubric, samples }) => {
    const shown = lettersOf(rubric.text);
    return samples.flatMap(({ text, file }) => {
      const letters = lettersOf(text);
      const pieces = letters.match(new RegExp(`.{${PIECE}}`, 'gu')) ?? [letters];
      const isQuoted =
        letters.length >= LEAST && 2 * pieces.filter((piece) => shown.includes(piece)).length >= pieces.length;
      return isQuoted
        ? `the text of ${file.path} stands in the rubric ${quote(rubric.name)}, so agreement on it shows nothing; replace one of them`
        : [];
    });
  });
