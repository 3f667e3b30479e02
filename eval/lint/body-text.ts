import type { Location } from '../core/lint-report.ts';
import { isSkillOrCommand } from '../loader/documents.ts';
import type { Document, Passage } from '../loader/model.ts';
import { locate } from '../source/location.ts';
import { regionAt, type Region } from '../source/markdown.ts';
import { findInlineCommands } from '../source/scripts/inline-commands.ts';
import { oncePerFile, type SourceFile } from '../source/source-file.ts';

/** Bounds the text that patterns look at round each match, so that a huge line costs no more than a long one. */
const REACH = 400;
/** One file's first matches say all that its author needs to hear. */
const MOST_MATCHES = 500;

/** The rest of a line, on each side of something in it. */
interface Words {
  readonly before: string;
  readonly after: string;
}

export interface BodyMatch extends Passage, Words {
  readonly groups: readonly (string | undefined)[];
  readonly at: () => Location;
  /** Inside a fenced block, the block's text from its opening fence up to the match. Reading it parses the file. */
  readonly block: string | undefined;
}

/** The matches of a global pattern in a document's body, with their surroundings. */
export const matchesInBody = ({ file, frontMatter }: Document, pattern: RegExp): Generator<BodyMatch> =>
  matchesIn(file, frontMatter.bodyStart, pattern);

export function* matchesIn(file: SourceFile, bodyStart: number, pattern: RegExp): Generator<BodyMatch> {
  for (const match of search(file, bodyStart, pattern)) {
    const passage = { file, bodyStart, offset: bodyStart + match.index, written: match[0] };
    yield {
      ...passage,
      ...wordsAround(passage),
      groups: match.slice(1),
      at: () => placeOfPassage(passage),
      get block() {
        const region = regionOf(passage);
        if (region?.kind !== 'fence') return undefined;
        return file.text.slice(Math.max(region.start, passage.offset - 10 * REACH), passage.offset);
      },
    };
  }
}

const searchesOf = oncePerFile(() => new WeakMap<RegExp, { bodyStart: number; matches: RegExpExecArray[] }>());

function search(file: SourceFile, bodyStart: number, pattern: RegExp): readonly RegExpExecArray[] {
  const known = searchesOf(file).get(pattern);
  if (known?.bodyStart === bodyStart) return known.matches;
  const matches: RegExpExecArray[] = [];
  for (const match of file.text.slice(bodyStart).matchAll(pattern)) if (matches.push(match) === MOST_MATCHES) break;
  searchesOf(file).set(pattern, { bodyStart, matches });
  return matches;
}

export const placeOfPassage = ({ file, offset, written }: Passage): Location =>
  locate(file, offset, offset + written.length);

export const regionOf = ({ file, bodyStart, offset }: Passage): Region | undefined => regionAt(file, bodyStart, offset);

export function wordsAround({ file, offset, written }: Passage): Words {
  const earlier = file.text.slice(Math.max(0, offset - REACH), offset);
  const end = offset + written.length;
  return {
    before: earlier.slice(earlier.lastIndexOf('\n') + 1),
    after: file.text.slice(end, end + REACH).split('\n', 1)[0] ?? '',
  };
}

/** Whether an offset lies in a `!` command that the host runs, which the rules for commands look at. */
export const isInInlineCommand = (document: Document, offset: number): boolean =>
  isSkillOrCommand(document) &&
  findInlineCommands(document.file, document.frontMatter.bodyStart).some(
    (command) => offset >= command.offset && offset < command.offset + command.text.length,
  );
