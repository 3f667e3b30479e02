/** One line of a rubric, without emphasis marks and with single spaces. */
export interface Line {
  readonly text: string;
  readonly offset: number;
  readonly indented: boolean;
  /** 1 to 6 for a heading. */
  readonly depth?: number;
  /** For a bullet such as `- Level 3: …`. */
  readonly level?: number;
  /** For a row of a table: its cells by their column's title in lower case. */
  readonly cells?: ReadonlyMap<string, string>;
}

/** Completes "the rubric …". */
export class RubricProblem extends Error {
  constructor(
    message: string,
    readonly line?: Line,
  ) {
    super(message);
  }
}

/** Nothing that we read comes later in a line, and a bound keeps every pattern quick. */
const READ_LENGTH = 600;

/** What a level demands is for the judge alone, and is most of a rubric. Its number shows the scale. */
const LEVEL_BULLET = /^ {0,8}[-*+] \*{0,2}Level (\d+):/;

const cellsOf = (text: string): string[] =>
  text
    .replace(/^\||\|$/g, '')
    .split(/(?<!\\)\|/)
    .map((cell) => cell.trim());

/** The lines that have text, outside code blocks and comments. */
export function linesOf(source: string): Line[] {
  const lines: Line[] = [];
  let next = 0;
  let closer: string | undefined;
  let columns: string[] | undefined;
  let previous: Line | undefined;
  for (const raw of source.split('\n')) {
    const offset = next;
    next += raw.length + 1;
    if (closer !== undefined) {
      if (closer === '-->' ? raw.includes(closer) : raw.trim().startsWith(closer)) closer = undefined;
      continue;
    }
    const level = LEVEL_BULLET.exec(raw)?.[1];
    if (level !== undefined)
      lines.push({
        text: `- Level ${level}:`,
        offset,
        indented: raw.startsWith('  '),
        depth: undefined,
        level: Number(level),
        cells: undefined,
      });
    if (raw === '' || level !== undefined) {
      previous = columns = undefined;
      continue;
    }
    const start = raw.slice(0, READ_LENGTH).trim();
    closer = /^(`{3,}(?!.*`)|~{3,})/.exec(start)?.[1];
    if (start.startsWith('<!--') && !raw.includes('-->')) closer = '-->';
    const text = start
      .replace(/^\* /, '- ')
      .replace(/\*\*|__|`/g, '')
      .replace(/\s{2,}|[^\S ]/g, ' ');
    const above = previous;
    previous = undefined;
    if (!text.includes('|')) columns = undefined;
    if (closer !== undefined || text === '' || text.startsWith('<!--')) continue;
    if (above && /^[-:| ]+$/.test(text) && text.includes('|')) columns = cellsOf(above.text.toLowerCase());
    else if (above && /^(={3,}|-{3,})$/.test(text) && !/^[-#|]/.test(above.text))
      lines[lines.length - 1] = { ...above, depth: text.startsWith('=') ? 1 : 2 };
    else {
      const cells = columns && new Map(cellsOf(text).map((cell, i) => [columns?.[i] ?? '', cell]));
      previous = {
        text,
        offset,
        indented: /^\s\s|^\t/.test(raw),
        depth: /^#{1,6}(?= )/.exec(text)?.[0].length,
        level: undefined,
        cells,
      };
      lines.push(previous);
    }
  }
  return lines;
}

/** A row's cell in the first column whose title matches. */
export const cellOf = (line: Line, title: RegExp): string | undefined =>
  line.cells && [...line.cells].find(([each]) => title.test(each))?.[1];
