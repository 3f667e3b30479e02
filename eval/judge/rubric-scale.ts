import type { Scale } from '../core/judge-run.ts';
import { anchorsOf, isVerdictAnchor } from './rubric-anchors.ts';
import type { FoundDimension } from './rubric-dimensions.ts';
import { cellOf, RubricProblem, type Line } from './rubric-lines.ts';
import { describeScale, FIVE_POINT, isOnScale, PASS_FAIL } from './scale.ts';

interface Claim {
  readonly scale: Scale;
  readonly line: Line;
}

const MOST_POINTS = 100;
const SETTLE = 'state it in a line such as "Scale: 0-10"';

const RANGE = String.raw`(?<![\w.])([01])(?:\.0+)?(?: \([^()]*\))? ?(?:[-–—]|to|and|\.\.) ?(\d+)(?:\.0+)?(?![.,]?\d|%| ?(?:sentences?|words?|lines?|items?)\b)`;
const SCALE_LINE = /^(?:- |#+ )?(?:(?:Scoring|Rating|Score) )?Scale\b/i;
const STATED = new RegExp(
  String.raw`\b(?:scale|scor(?:e[sd]?|ing)|rat(?:e[sd]?|ing)|grade[sd]?|each)\b[^.;\d]{0,50}${RANGE}|${RANGE}(?: point)? (?:scale|each)\b`,
  'i',
);
const OUT_OF = /\b(?:each|every)\b[^.;\d]{0,40}\bout of (\d+)|\b(\d+)[- ]point scale/i;
const IN_TITLE = new RegExp(String.raw`${RANGE}|[([](?:out of |\/ ?)(\d+)[)\]]|\b(\d+) ?(?:points|pts)\b`, 'i');
const BINARY = /\b(?:pass ?(?:\/|or|-) ?fail|yes ?(?:\/|or) ?no|met ?(?:\/|or) ?(?:not |un)met|binary|0 or 1)\b/i;
/** These speak of the result, which people often put on a scale of its own. */
const OF_THE_WHOLE =
  /\b(?:overall|total|composite|final|aggregate|normali[sz]|interpret|threshold|confidence|grade (?:band|scale))/i;

const scaleOf = (low: number, high: number): Scale => ({ low, high, whole: high > 1 });
const keyOf = (scale: Scale): string => `${describeScale(scale)} ${scale.whole}`;
const nameOf = (scale: Scale): string => (scale === PASS_FAIL ? 'pass or fail' : describeScale(scale));

/** The scale on which each dimension is scored: the one that the rubric states, or else the one that its levels span. */
export function readScale(dimensions: readonly FoundDimension[], lines: readonly Line[]): Scale {
  const owned = new Set<Line>();
  for (const { body } of dimensions) body.forEach((line) => owned.add(line));
  const general = aboutDimensions(lines).filter((line) => !owned.has(line) || SCALE_LINE.test(line.text));
  const own = dimensions.map(({ id, line, body }) => ({
    id,
    line,
    levels: (line.cells ? [line] : aboutDimensions(body)).flatMap(anchorsOf),
  }));
  const described = own.filter(({ levels }) => new Set(levels).size > 1);
  const titles = new Set(dimensions.map(({ line }) => line));
  const levels =
    described.length > 0
      ? described.flatMap((each) => each.levels)
      : aboutDimensions(lines).flatMap((line) => (titles.has(line) ? [] : anchorsOf(line)));
  const first = described[0]?.line ?? lines.find((line) => !titles.has(line) && anchorsOf(line).length > 0);

  const stated = choose(claimsOf(dimensions, general), levels);
  const scale = stated ?? spannedBy(levels, first) ?? (isJudgedPassFail(dimensions, general) ? PASS_FAIL : FIVE_POINT);
  if (scale.high > MOST_POINTS || scale.high <= scale.low)
    throw new RubricProblem(`has a scale of ${describeScale(scale)}; a scale starts at 0 or 1 and ends by 100`, first);
  // A dimension whose best level lies in the lower half of the scale is on a scale of its own.
  const short = described.find((each) => Math.max(...each.levels) <= scale.high / 2);
  if (short)
    throw new RubricProblem(
      `scores ${short.id} up to ${Math.max(...short.levels)} and others up to ${scale.high}; give all dimensions one scale, and use weights`,
      short.line,
    );
  return scale.whole && levels.some((level) => !Number.isInteger(level)) && keyOf(scale) !== keyOf(FIVE_POINT)
    ? { ...scale, whole: false }
    : scale;
}

/** Leaves out each part that is about the overall result, from its heading or lead-in to the next heading. */
function aboutDimensions(lines: readonly Line[]): Line[] {
  let skipping = false;
  return lines.filter(({ text, depth, level }) => {
    if (level !== undefined) return !skipping;
    if (depth || /^[^-+|].*:$/.test(text)) skipping = depth !== 1 && OF_THE_WHOLE.test(text);
    return !skipping || /^(?:- )?Scale ?:/i.test(text);
  });
}

function claimsOf(dimensions: readonly FoundDimension[], general: readonly Line[]): Claim[] {
  const titled = dimensions.flatMap(({ title, line, body }): Claim[] => {
    const text = cellOf(line, /^(?:scale|range|score)/) ?? title;
    const [, low = 0, to, outOf, points] = IN_TITLE.exec(text) ?? [];
    const high = to ?? outOf ?? points ?? /^\d+$/.exec(cellOf(line, /^(?:max|points)/) ?? '')?.[0];
    if (high) return [{ scale: scaleOf(to || high !== '5' ? Number(low) : 1, Number(high)), line }];
    return BINARY.test(text) ? [{ scale: PASS_FAIL, line }] : body.filter(isScoreLine).flatMap(claimIn);
  });
  const declared = general.filter(({ text }) => SCALE_LINE.test(text)).flatMap(claimIn);
  if (declared.length + titled.length > 0) return [...declared, ...titled];
  return general.filter(({ text }) => /\beach\b/i.test(text) || !OF_THE_WHOLE.test(text)).flatMap(claimIn);
}

const isScoreLine = ({ text }: Line): boolean =>
  /^(?:- )?(?:Score|Rate|Range)\b[a-z :(]*\d[^a-z]*(?:to \d+)?\W*$/i.test(text);

function claimIn(line: Line): Claim[] {
  const { text, level } = line;
  if (level !== undefined) return [];
  if (SCALE_LINE.test(text) && BINARY.test(text)) return [{ scale: PASS_FAIL, line }];
  if (!/\d/.test(text)) return [];
  const [low, high] = STATED.exec(text)?.slice(1).filter(Boolean).map(Number) ?? [];
  if (low !== undefined && high !== undefined) return [{ scale: scaleOf(low, high), line }];
  const other = SCALE_LINE.test(text) && /-?\d+ ?(?:[-–]|to) ?\+?\d+/.exec(text)?.[0];
  if (other) throw new RubricProblem(`has a scale of ${other}; a scale starts at 0 or 1 and ends by 100`, line);
  const top = Number(OUT_OF.exec(text)?.slice(1).find(Boolean));
  return top ? [{ scale: scaleOf(top > 7 ? 0 : 1, top), line }] : [];
}

/** The one stated scale that the levels fit. Prose that names another range gives way to a full set of levels. */
function choose(claims: readonly Claim[], levels: readonly number[]): Scale | undefined {
  const top = Math.max(...levels);
  const fits = ({ scale }: Claim) =>
    levels.every((level) => isOnScale(level, scale)) && (levels.length < 2 || top > scale.high / 2);
  const binding = (claim: Claim) => claim.line.depth !== undefined || SCALE_LINE.test(claim.line.text);
  const kept = claims.filter((claim) => fits(claim) || binding(claim));
  const [first] = kept.length > 0 || (top === 5 && levels.includes(1)) ? kept : claims;
  if (!first) return undefined;
  const other = kept.find(({ scale }) => keyOf(scale) !== keyOf(first.scale));
  if (other)
    throw new RubricProblem(
      `has two scales, ${nameOf(first.scale)} and ${nameOf(other.scale)}; give all dimensions one scale, and use weights`,
      other.line,
    );
  if (fits(first)) return first.scale;
  const span = describeScale({ low: Math.min(...levels), high: top });
  throw new RubricProblem(`has a scale of ${nameOf(first.scale)}, but levels from ${span}`, first.line);
}

function spannedBy(all: readonly number[], line: Line | undefined): Scale | undefined {
  const levels = [...new Set(all)].sort((a, b) => a - b);
  const [low = 1, high = 1] = [levels[0], levels.at(-1)];
  const onFive = levels.every((level) => isOnScale(level, FIVE_POINT));
  if (onFive && (levels.length < 2 || high <= 2)) return undefined;
  if (onFive && high === 5) return FIVE_POINT;
  if (levels.length > 1 && high <= 1) return levels.every(Number.isInteger) ? PASS_FAIL : scaleOf(0, 1);
  // Levels at 3, 6 and 9 are marks along a scale of ten.
  if (high > 7 && high <= 10 && levels.length > 1 && (low > 1 || (high === 9 && levels.length < 9)))
    return scaleOf(low === 1 ? 1 : 0, 10);
  if (high === 100) return scaleOf(low === 1 ? 1 : 0, 100);
  if (levels.length > 1 && (low === 0 || low === 1) && Number.isInteger(high)) return scaleOf(low, high);
  throw new RubricProblem(`has levels at ${levels.join(', ')}, which leave its scale in doubt; ${SETTLE}`, line);
}

const isJudgedPassFail = (dimensions: readonly FoundDimension[], general: readonly Line[]): boolean =>
  dimensions.every(({ line, body }) => [line, ...body].some(isVerdictAnchor)) ||
  general.some(({ text, depth }) => BINARY.test(text) && (depth === 1 || /\b(?:each|every|all)\b/i.test(text)));
