import type { Location } from '../../../core/lint-report.ts';
import type { Document } from '../../../loader/model.ts';
import { locate } from '../../../source/location.ts';
import { regionAt } from '../../../source/markdown.ts';

/** Bounds the text that patterns look at round each match, so that a huge line costs no more than a long one. */
const REACH = 400;
/** One file's first matches say all that its author needs to hear. */
const MOST_MATCHES = 500;

export interface BodyMatch {
  readonly groups: readonly (string | undefined)[];
  readonly text: string;
  readonly at: () => Location;
  /** The rest of its line, on each side. */
  readonly before: string;
  readonly after: string;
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
    const earlier = body.slice(Math.max(0, index - REACH), index);
    yield {
      groups: match.slice(1),
      text,
      at: () => locate(file, offset),
      before: earlier.slice(earlier.lastIndexOf('\n') + 1),
      after: body.slice(index + text.length, index + text.length + REACH).split('\n', 1)[0] ?? '',
      block:
        region?.kind === 'fence' ? file.text.slice(Math.max(region.start, offset - 10 * REACH), offset) : undefined,
    };
  }
}

/** Whether the match is in a `!` command, which the rules for commands look at. */
export const isInInlineCommand = ({ before, block }: BodyMatch): boolean =>
  /(?:^|\s)!`[^`]*$/.test(before) || /^[^`\n]*`{3,}!/.test(block ?? '');
