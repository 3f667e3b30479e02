import { quote } from '../core/text.ts';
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

export const DIMENSION_COLUMN = /^(?:dimension|criteri)/;

const titleOf = ({ text }: Line): string => text.replace(/^#+ | #+$/g, '');

/** The ways in which people set out dimensions. The first that finds any is the rubric's. */
const FORMS: readonly ((lines: readonly Line[]) => Title[])[] = [
  (lines) => titles(lines.filter((line) => line.depth && NUMBERED.test(titleOf(line)))),
  (lines) => {
    const headings = sectionOf(lines).filter(({ depth }) => depth);
    const top = headings.reduce((least, { depth = 6 }) => Math.min(least, depth), 6);
    return titles(headings.filter(({ depth }) => depth === top));
  },
  (lines) => titles(lines.filter(({ text }) => /^Dimension \d+ ?[:.–—-]/i.test(text))),
  (lines) => {
    const rows = lines.flatMap((line) => {
      const title = cellOf(line, DIMENSION_COLUMN);
      return title && !/^(total|overall)$/i.test(title) ? [{ line, title }] : [];
    });
    // A table with a row for each level, or a second table, names a dimension again.
    const seen = new Set<string>();
    return rows.filter(({ title }) => !seen.has(title) && seen.add(title));
  },
  (lines) =>
    sectionOf(lines).flatMap((line) => {
      const item = line.indented ? undefined : /^(?:[-+]|\d+[.)]) (?!Level \d|\d ?[:=])(.+)/i.exec(line.text)?.[1];
      const title = item?.replace(NUMBERED, '').split(/:(?![^(]*\))| [–—-] /)[0];
      return title && !/^(aggregate|pass threshold|floors?|weights?|scale)$/i.test(title) ? [{ line, title }] : [];
    }),
];

const titles = (lines: readonly Line[]): Title[] => lines.map((line) => ({ line, title: titleOf(line) }));

function sectionOf(lines: readonly Line[]): readonly Line[] {
  const heading = lines.find((line) => line.depth && SECTION.test(titleOf(line)));
  return heading ? under(heading, lines) : [];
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
  const names = named.map(({ name }) => name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|');
  return numbered.replace(
    new RegExp(`(?<!\\w)(?:${names})(?!\\w)`, 'gi'),
    (match) => named.find(({ name }) => name.toLowerCase() === match.toLowerCase())?.id ?? match,
  );
}

export function requireDimension(id: string, dimensions: readonly FoundDimension[], line: Line): string {
  if (dimensions.some((each) => each.id === id)) return id;
  throw new RubricProblem(`scores by ${id}, but has no such dimension`, line);
}
