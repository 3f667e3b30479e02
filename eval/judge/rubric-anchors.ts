import type { Line } from './rubric-lines.ts';
import { readDecimal } from './scale.ts';

/** Most scripts' letters. `\p{L}` is slow to compile, and Tier 1 reads every rubric. */
const LETTERS = String.raw`A-Za-z\u00c0-\u052f\u3040-\u9fff`;
/** A number, or a band of them such as `7–8`. */
const SPAN = String.raw`(\d+(?:\.\d+)?)(?: ?(?:[-–]|to) ?(\d+(?:\.\d+)?))?`;
const UNIT = String.raw`(?:\/\d+| ?(?:points?|pts?|stars?))?`;
const WORD = String.raw`(?:(?:a )?(?:level|score|rating|grade)(?: of)? ?:? ?)`;
/** `Level 3: …`, `7–8 (good)`, `0 = absent` and `Good (4): …`, but not an item of a numbered list. */
const OPENS_LINE = new RegExp(
  String.raw`^[^${LETTERS}\d<>≥≤]{0,8}(?:${WORD}?${SPAN}${UNIT} ?(?:[:(|=→]|[-–—](?!\d) |[–—][${LETTERS}]|means\b|if\b|$)|[${LETTERS}][${LETTERS} ]{1,24}\(${WORD}?${SPAN}${UNIT}\) ?[:|–—-])`,
  'i',
);
const IN_CELL = new RegExp(
  String.raw`^${WORD}?${SPAN}${UNIT}(?:$| ?[:(=–—-]| [${LETTERS}])|\(${WORD}?${SPAN}${UNIT}\)$`,
  'i',
);
const IN_RUN = new RegExp(String.raw`(?<![\w.])${SPAN} ?= ?[${LETTERS}]`, 'g');
const SCORE_COLUMN = /^(?:score|level|rating|points|band|anchor|value)s?(?: range| band)?$/;

const numbersIn = (match: RegExpExecArray | null): number[] => match?.slice(1).filter(Boolean).map(readDecimal) ?? [];

const levelColumns = ({ cells }: Line): number[][] =>
  [...(cells?.keys() ?? [])].map((title) => numbersIn(IN_CELL.exec(title))).filter(({ length }) => length > 0);

export const hasLevelColumns = (line: Line): boolean => levelColumns(line).length > 1;

/** In `| Score | Criteria |` each row describes a level. In `| Criteria | Score |` each is a dimension. */
export function isLevelRow({ cells }: Line): boolean {
  const titles = [...(cells?.keys() ?? [])];
  const first = titles.find((title) => SCORE_COLUMN.test(title) || /^(?:dimension|criteri)/.test(title));
  return (
    first !== undefined && SCORE_COLUMN.test(first) && !titles.some((title) => /^(?:dimension|criterion)/.test(title))
  );
}

/** The scores that a line describes. A row of a table with a column for each level describes them all. */
export function anchorsOf(line: Line): number[] {
  if (line.level !== undefined) return [line.level];
  if (line.cells) {
    if (hasLevelColumns(line)) return levelColumns(line).flat();
    if (isLevelRow(line))
      return [...line.cells].flatMap(([title, cell]) =>
        SCORE_COLUMN.test(title) ? numbersIn(IN_CELL.exec(cell)) : [],
      );
  }
  if (!/\d/.test(line.text)) return [];
  const run = line.text.includes('=') ? [...line.text.matchAll(IN_RUN)] : [];
  if (run.length > 1) return run.flatMap(numbersIn);
  return line.cells && !/^\| ?Level \d/i.test(line.text) ? [] : numbersIn(OPENS_LINE.exec(line.text));
}

const VERDICT = new RegExp(
  String.raw`^[^${LETTERS}\d]{0,8}(?:pass|fail|yes|no|met|not met)(?:[ -](?:when|if))? ?[:|=–—-] ?(?![\d≥>< ])`,
  'i',
);

/** Whether a line says what passes or fails, with no score. */
export const isVerdictAnchor = ({ text, cells }: Line): boolean =>
  VERDICT.test(text) ||
  [...(cells?.keys() ?? [])].some((title) => /^pass(?:es)?(?: condition| if| when)?$/.test(title));
