import { escapeRegex, quote } from '../core/text.ts';
import { anchorsOf, hasLevelColumns, isLevelRow, isVerdictAnchor } from './rubric-anchors.ts';
import { cellOf, RubricProblem, type Line } from './rubric-lines.ts';

export interface FoundDimension {
  readonly id: string;
  readonly name: string;
  /** As written, with any note on its weight or floor. */
  readonly title: string;
  readonly line: Line;
  /** The lines under its heading. */
  readonly body: readonly Line[];
}

interface Title {
  readonly line: Line;
  readonly title: string;
}

const MOST_DIMENSIONS = 30;
const NUMBERED = /^(?:(?:Dimension|Criterion) ?|D)(\d+) ?(?:[:.)–—-] ?|$| )/i;
const SECTION = /^(?:\d+\. )?(?:scoring |evaluation )?(?:dimensions|criteria)\b/i;
const NOTE =
  / ?[([](?:[^()[\]]*\b(?:weight|advisory|floor|blocker|min(?:imum)?)\b[^()[\]]*|[x×]? ?[\d.,]+ ?[%x×]?)[)\]]/gi;

const ITEM = /^(?:[-+]|\d+[.)]) (?!Level \d|\d ?[:=])(?:id: )?(.+)/i;
const LEAD_IN =
  /\b(?:scor(?:e|ed)|rate[d]?|grade[d]?)\b.{0,60}\b(?:each|criteria|dimensions)\b(?:.*:|[^.]*\d.*)$|^(?:\w+ )?(?:criteria|dimensions):$/i;
const WEIGHTED = /\bweight\b.{0,3}\d|\(\d+ ?(?:%|points|pts)/i;
const NO_DIMENSION =
  /\b(?:scales?|scoring|scorecard|score|overall|total|threshold|interpretation|verdict|examples?)\b/i;
const OTHER_COLUMN = /^(?:area|aspect|axis|category|check|factor|metric)$/;
const NAME_THEM = 'head each one as in "### Dimension 1: Clarity"';

export const DIMENSION_COLUMN = /^(?:dimension|criteri)/;

const titleOf = ({ text }: Line): string => text.replace(/^#+ | #+$/g, '');

/** The ways in which people set out dimensions, plainest first. The first that finds any is the rubric's. */
const FORMS: readonly ((lines: readonly Line[]) => Title[])[] = [
  (lines) => titles(lines.filter((line) => line.depth && NUMBERED.test(titleOf(line)))),
  (lines) => inSection(lines, subheadings),
  (lines) => titles(lines.filter(({ text }) => /^Dimension \d+ ?[:.–—-]/i.test(text))),
  (lines) => rows(lines, (line) => (isLevelRow(line) ? undefined : cellOf(line, DIMENSION_COLUMN))),
  (lines) => inSection(lines, items),
  headingsOverLevels,
  (lines) => rows(lines, (line) => (hasLevelColumns(line) ? firstWords(line) : cellOf(line, OTHER_COLUMN))),
  listAfterLeadIn,
];

const titles = (lines: readonly Line[]): Title[] => lines.map((line) => ({ line, title: titleOf(line) }));

const firstWords = ({ cells }: Line) => [...(cells?.values() ?? [])].find((cell) => /\p{L}{2}/u.test(cell));

function subheadings(section: readonly Line[]): Title[] {
  const headings = section.filter(({ depth }) => depth);
  const top = headings.reduce((least, { depth = 6 }) => Math.min(least, depth), 6);
  return titles(headings.filter(({ depth }) => depth === top));
}

function rows(lines: readonly Line[], titleIn: (line: Line) => string | undefined): Title[] {
  // A table with a row for each level, or a second table, names a dimension again.
  const seen = new Set<string>();
  return lines.flatMap((line) => {
    const title = line.cells && titleIn(line);
    return title && !/^(total|overall)$/i.test(title) && !seen.has(title) && seen.add(title) ? [{ line, title }] : [];
  });
}

const items = (section: readonly Line[]): Title[] =>
  section.flatMap((line) => {
    const item = line.indented ? undefined : ITEM.exec(line.text)?.[1];
    const title = item?.replace(NUMBERED, '').split(/:(?![^(]*\))| [–—-] /)[0];
    return title && !/^(aggregate|pass threshold|floors?|weights?|scale)$/i.test(title) ? [{ line, title }] : [];
  });

function inSection(lines: readonly Line[], find: (section: readonly Line[]) => Title[]): Title[] {
  const [heading, ...others] = lines.filter((line) => line.depth && SECTION.test(titleOf(line)));
  if (!heading) return [];
  const found = find(under(heading, lines));
  const twin = found.length > 0 && others.find((other) => other.text === heading.text);
  if (twin)
    throw new RubricProblem(
      `has two sections called ${quote(titleOf(twin))}, so its dimensions are in doubt; ${NAME_THEM}`,
      twin,
    );
  return found;
}

/** A run of headings of one depth, from the first to the last that has levels or a weight. */
function headingsOverLevels(lines: readonly Line[]): Title[] {
  const headings = lines.filter(({ depth }) => depth);
  const scored = new Set<Line>();
  let heading: Line | undefined;
  for (const line of lines) {
    if (line.depth) heading = NO_DIMENSION.test(line.text) ? undefined : line;
    const isScored = line.depth
      ? WEIGHTED.test(line.text)
      : !hasLevelColumns(line) && (anchorsOf(line).length > 0 || isVerdictAnchor(line));
    if (heading && isScored) scored.add(heading);
  }
  const countAt = (depth: number) => [...scored].filter((each) => each.depth === depth).length;
  const [depth] = [1, 2, 3, 4, 5, 6].sort((a, b) => countAt(b) - countAt(a));
  const peers = headings.filter((each) => each.depth === depth);
  const run = peers.slice(
    peers.findIndex((each) => scored.has(each)),
    peers.findLastIndex((each) => scored.has(each)) + 1,
  );
  const withLevels = run.filter((each) => scored.has(each)).length;
  return withLevels > 1 && withLevels >= 0.75 * run.length ? titles(run) : [];
}

/** The list under a line such as "Score each of these from 0 to 4:". */
function listAfterLeadIn(lines: readonly Line[]): Title[] {
  const lists = lines.flatMap((line, i) => {
    if (line.cells || ITEM.test(line.text) || !LEAD_IN.test(line.text)) return [];
    const end = lines.findIndex((next, j) => j > i && !next.indented && !ITEM.test(next.text));
    const list = items(lines.slice(i + 1, end < 0 ? undefined : end));
    return list.length > 1 && list.every((each) => anchorsOf(each.line).length === 0 && !isVerdictAnchor(each.line))
      ? [list]
      : [];
  });
  const [first = [], second] = lists;
  if (second) throw new RubricProblem(`has two lists that could be its dimensions; ${NAME_THEM}`, second[0]?.line);
  return first;
}

function under(heading: Line, lines: readonly Line[], until?: Line): readonly Line[] {
  const rest = lines.slice(lines.indexOf(heading) + 1);
  const end = rest.findIndex((line) => line === until || (line.depth ?? 8) <= (heading.depth ?? 7));
  return end < 0 ? rest : rest.slice(0, end);
}

export function findDimensions(lines: readonly Line[]): FoundDimension[] {
  const found = FORMS.reduce<Title[]>((first, form) => (first.length > 0 ? first : form(lines)), []);
  if (found.length === 0)
    throw new RubricProblem('has no dimensions: no heading such as "### Dimension 1: Clarity", and no table of them');
  if (found.length > MOST_DIMENSIONS)
    throw new RubricProblem(`has ${found.length} dimensions; the limit is ${MOST_DIMENSIONS}`);

  const dimensions: FoundDimension[] = [];
  for (const [i, { line, title }] of found.entries()) {
    const id = `D${Number(NUMBERED.exec(title)?.[1] ?? i + 1)}`;
    const name =
      title
        .replace(NUMBERED, '')
        .replace(/^\d+[.)] /, '')
        .replace(NOTE, '')
        .trim() || id;
    const twin = dimensions.find((other) => other.id === id || other.name === name);
    if (twin) throw new RubricProblem(`has two dimensions called ${twin.id === id ? id : quote(name)}`, line);
    dimensions.push({ id, name, title, line, body: line.cells ? [] : under(line, lines, found[i + 1]?.line) });
  }
  return dimensions;
}

/** Writes each dimension's name, and "Dimension 2", as its id, so that one pattern reads all three. */
export function withIds(text: string, dimensions: readonly FoundDimension[]): string {
  const numbered = text.replace(/\bDimensions? (\d+)/gi, 'D$1');
  const named = dimensions
    .filter(({ name }) => numbered.toLowerCase().includes(name.toLowerCase()))
    .sort((a, b) => b.name.length - a.name.length);
  if (named.length === 0) return numbered;
  const names = named.map(({ name }) => escapeRegex(name)).join('|');
  return numbered.replace(
    new RegExp(`(?<!\\w)(?:${names})(?!\\w)`, 'gi'),
    (match) => named.find(({ name }) => name.toLowerCase() === match.toLowerCase())?.id ?? match,
  );
}

export function requireDimension(id: string, dimensions: readonly FoundDimension[], line: Line): string {
  if (dimensions.some((each) => each.id === id)) return id;
  throw new RubricProblem(`scores by ${id}, but has no such dimension`, line);
}
