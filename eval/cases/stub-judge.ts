import { plural } from '../core/text.ts';
import type { Rubric } from '../judge/rubric.ts';
import { tidy } from '../judge/scale.ts';

/** Words that tell how a rubric is phrased, and not what it is about. */
const FILLER = new Set(
  `the and for are was not but with that this these those from has have had its how what when why which who whether does
  should must will can each every any all into than then there their they about`.split(/\s+/),
);

function keywordsOf(text: string): Set<string> {
  const words =
    text
      .normalize()
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]{3,}/gu) ?? [];
  return new Set(words.filter((word) => !FILLER.has(word)).map((word) => word.replace(/(?<=...)s$/, '')));
}

/** The share of the keywords in a rubric's dimensions that the text has. It says nothing of quality. */
export function scoreByKeywords({ dimensions }: Rubric, text: string): { score: number; reason: string } {
  const wanted = [...keywordsOf(dimensions.map(({ name }) => name).join(' '))];
  const present = keywordsOf(text);
  const found = wanted.filter((word) => present.has(word)).length;
  return {
    score: tidy(found / Math.max(1, wanted.length)),
    reason: `the stub judge found ${found} of the rubric's ${plural(wanted.length, 'keyword')}`,
  };
}
