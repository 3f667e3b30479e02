import type { Location } from '../core/lint-report.ts';
import { isSkillOrCommand } from '../loader/documents.ts';
import type { Document } from '../loader/model.ts';
import type { Reference } from '../loader/references.ts';
import { locate } from '../source/location.ts';
import { regionAt } from '../source/markdown.ts';
import { findInlineCommands, type InlineCommand } from '../source/scripts/inline-commands.ts';

/** Bounds the text that patterns look at round each match, so that a huge line costs no more than a long one. */
const REACH = 400;
/** One file's first matches say all that its author needs to hear. */
const MOST_MATCHES = 500;

/** The rest of a line, on each side of something in it. */
interface Words {
  readonly before: string;
  readonly after: string;
}

export interface BodyMatch extends Words {
  readonly offset: number;
  readonly groups: readonly (string | undefined)[];
  readonly text: string;
  readonly at: () => Location;

  /** Inside a fenced block, the block's text from its opening fence up to the match. */
  readonly block: string | undefined;
}

/** The matches of a global pattern in a document's body, with their surroundings. */
export function* matchesInBody({ file, frontMatter }: Document, pattern: RegExp): Generator<BodyMatch> {
  const body = file.text.slice(frontMatter.bodyStart);
  let count = 0;
  for (const match of body.matchAll(pattern)) {
    if (++count > MOST_MATCHES) return;
    const { index, 0: text } = match;
    const offset = frontMatter.bodyStart + index;
    const region = regionAt(file, frontMatter.bodyStart, offset);
    yield {
      groups: match.slice(1),
      text,
      at: () => locate(file, offset),
      offset,
      ...wordsAround({ file, offset, written: text }),
      block:
        region?.kind === 'fence' ? file.text.slice(Math.max(region.start, offset - 10 * REACH), offset) : undefined,
    };
  }
}

export function wordsAround({ file, offset, written }: Pick<Reference, 'file' | 'offset' | 'written'>): Words {
  const earlier = file.text.slice(Math.max(0, offset - REACH), offset);
  const end = offset + written.length;
  return {
    before: earlier.slice(earlier.lastIndexOf('\n') + 1),
    after: file.text.slice(end, end + REACH).split('\n', 1)[0] ?? '',
  };
}

const commandsByDocument = new WeakMap<Document, readonly InlineCommand[]>();

/** Whether an offset lies in a `!` command that the host runs, which the rules for commands look at. */
export function isInInlineCommand(document: Document, offset: number): boolean {
  if (!isSkillOrCommand(document)) return false;
  const commands =
    commandsByDocument.get(document) ?? findInlineCommands(document.file, document.frontMatter.bodyStart);
  commandsByDocument.set(document, commands);
  return commands.some((command) => offset >= command.offset && offset < command.offset + command.text.length);
}
