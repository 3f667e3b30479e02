import type { Scale } from '../core/judge-run.ts';
import { quote } from '../core/text.ts';
import { requireDimension, withIds, type FoundDimension } from './rubric-dimensions.ts';
import { cellOf, RubricProblem, type Line } from './rubric-lines.ts';
import { describeScale, isOnScale, isPassFail, pointOf, readDecimal, tidy } from './scale.ts';

const NUMBER = String.raw`(\d+(?:[.,]\d+)?)`;
const AMOUNT = String.raw`${NUMBER}(?: ?(%)| ?(?:\/|(?:out )?of) ?(\d+))?`;
const AT_LEAST = String.raw`(?:≥|>=|(?:must (?:be|score) )?at least)`;
const MEAN = String.raw`\b(?:overall|average|mean|total)(?: score|\(\w+\))?(?: is| of)?`;

/** Most explicit first, since an overview may speak of the threshold too. */
const THRESHOLDS = [
  String.raw`^(?:[-+|] )?(?:Pass )?threshold ?:[^\d]*${AT_LEAST} ?\d+[,;] (?:and )?${MEAN} ${AT_LEAST} ?${AMOUNT}`,
  String.raw`^(?:[-+|] )?(?:Pass(?:ing)?[ _](?:threshold|score|mark)|Threshold|Pass(?= ?:))\D{0,30}${AMOUNT}`,
  String.raw`${AT_LEAST} ?${AMOUNT}(?: \w+)? to pass`,
  String.raw`\bPass threshold\D{0,20}${AMOUNT}`,
  String.raw`\bPass(?:es|ing)?\b[^.\d]{0,20}${MEAN} ${AT_LEAST} ?${AMOUNT}`,
].map((source) => new RegExp(source, 'i'));

const FLOOR_IN_TITLE = new RegExp(String.raw`\b(?:floor|blocker|min(?:imum)?)\b[:= ]*${AT_LEAST}? ?${NUMBER}`, 'i');
const FLOOR_LINE = /^(?:- )?(?:Dimension )?(?:Floors?|Minimum)(?: score)? ?:/i;
const FLOOR_WORDS = /\b(?:floors?|blockers?|individually|pass threshold|must (?:be|score) at least)\b/i;
/** The look-behind passes over the end of a range, as in "average of D1–D7 ≥ 4". */
const FLOOR_OF_ONE = new RegExp(String.raw`(?<![-–—])\b(D\d+)(?: \([^)]*\))?[ |:]*${AT_LEAST} ?${NUMBER}`, 'g');
const FLOOR_OF_ALL = new RegExp(
  String.raw`\b(?:no (?:single )?dimension (?:\w+ ){0,2}(?:below|under|<)|(?:every|each|all) dimensions? ${AT_LEAST}) ?${NUMBER}`,
  'i',
);

function scoreOf(text: string, what: string, line: Line, scale: Scale): number {
  const score = readDecimal(text);
  if (isOnScale(score, scale)) return score;
  throw new RubricProblem(`has the ${what} ${quote(text)}, but scores run from ${describeScale(scale)}`, line);
}

/** A threshold may be a score, a percentage of the top score, or points out of the total of all dimensions. */
export function readThreshold(lines: readonly Line[], scale: Scale, dimensions: number): number {
  // A heading such as "Pass threshold" has its number on the next line.
  const likely = lines.flatMap((line, i) => {
    if (line.level !== undefined) return [];
    const next =
      line.depth && /^#* ?Pass(?:ing)? (?:threshold|score|mark)$/i.test(line.text) ? lines[i + 1] : undefined;
    if (next && !next.depth && !next.text.includes('|')) return { ...next, text: `Pass threshold: ${next.text}` };
    return /pass|threshold/i.test(line.text) ? line : [];
  });
  for (const pattern of THRESHOLDS) {
    for (const line of likely) {
      const [, text, percent, total] = pattern.exec(line.text.replace(/\bD\d+/g, 'D')) ?? [];
      if (text === undefined) continue;
      const outOf = percent ? 100 : Number(total);
      const isShare = outOf === 100 || outOf === dimensions * scale.high;
      const score = isShare ? String(tidy((readDecimal(text) / outOf) * scale.high)) : text;
      return scoreOf(score, 'pass threshold', line, scale);
    }
  }
  const outOfTotal = new RegExp(String.raw`${AT_LEAST} ?${NUMBER} ?(?:\/|(?:out )?of) ?${dimensions * scale.high}\b`);
  for (const line of dimensions > 1 && scale.high > 1 ? lines : []) {
    const text = outOfTotal.exec(line.text)?.[1];
    if (text !== undefined) return scoreOf(String(tidy(readDecimal(text) / dimensions)), 'pass threshold', line, scale);
  }
  // 4 of 5, and the same share of any other scale. With pass or fail, every dimension must pass.
  return isPassFail(scale) ? scale.high : tidy(scale.high - pointOf(scale));
}

/** The least passing score of each dimension that has one, by id. */
export function readFloors(
  dimensions: readonly FoundDimension[],
  lines: readonly Line[],
  scale: Scale,
): Map<string, number> {
  const floors = new Map<string, number>();
  const raise = (id: string, text: string, line: Line) =>
    floors.set(
      requireDimension(id, dimensions, line),
      Math.max(floors.get(id) ?? 0, scoreOf(text, 'floor', line, scale)),
    );

  for (const { id, title, line } of dimensions) {
    const text = FLOOR_IN_TITLE.exec(title)?.[1] ?? /\d+(?:[.,]\d+)?/.exec(cellOf(line, /^(floor|min)/) ?? '')?.[0];
    if (text !== undefined) raise(id, text, line);
  }
  for (const line of lines) {
    if (/^(?:- )?Level \d/i.test(line.text)) continue;
    const labelled = FLOOR_LINE.test(line.text);
    const named =
      labelled || FLOOR_WORDS.test(line.text) ? [...withIds(line.text, dimensions).matchAll(FLOOR_OF_ONE)] : [];
    for (const [, id = '', text = ''] of named) raise(id, text, line);
    const ofAll = FLOOR_OF_ALL.exec(line.text)?.[1];
    if (ofAll !== undefined) for (const { id } of dimensions) raise(id, ofAll, line);
    if (!labelled || named.length > 0 || ofAll !== undefined || /: none\b/i.test(line.text)) continue;
    // A bare number is the floor of the dimension that it stands under, or else of all.
    const bare = new RegExp(`: ${AT_LEAST}? ?${NUMBER}\\.?$`).exec(line.text)?.[1];
    if (bare === undefined) throw new RubricProblem('has a floor that is not in the form "Floor: D3 ≥ 3"', line);
    const owner = dimensions.findLast(({ body }) => body.includes(line));
    for (const { id } of owner ? [owner] : dimensions) raise(id, bare, line);
  }
  return floors;
}
