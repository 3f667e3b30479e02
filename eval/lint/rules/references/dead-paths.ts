import { didYouMean } from '../../../core/suggest.ts';
import { quote } from '../../../core/text.ts';
import type { Reference } from '../../../loader/references.ts';
import { locate } from '../../../source/location.ts';
import { nameOf } from '../../../source/paths.ts';
import { replaceOnce } from '../../problems.ts';
import type { Problem } from '../../rule.ts';

const REACH = 300;

/** The rest of the reference's line, on each side. */
export function wordsAround({ file, offset, written }: Reference): { before: string; after: string } {
  const end = offset + written.length;
  return {
    before:
      file.text
        .slice(Math.max(0, offset - REACH), offset)
        .split('\n')
        .at(-1) ?? '',
    after: file.text.slice(end, end + REACH).split('\n')[0] ?? '',
  };
}

/** An inline command is run by the host, and has rules of its own. */
export const inInlineCommand = (reference: Reference): boolean =>
  reference.region?.language === '!' || /!`[^`]*$/.test(wordsAround(reference).before);

/** The path as written, in the letter case of the file that is there. */
function respelt({ written, path, target }: Reference): string | undefined {
  if (target.kind !== 'missing' || target.spelling === undefined) return undefined;
  const wrong = path.split('/');
  const right = target.spelling.split('/');
  const parts = written.split('/');
  const skipped = written.endsWith('/') ? 1 : 0;
  for (let back = 1; back <= wrong.length && parts.at(-back - skipped) === wrong.at(-back); back++) {
    parts[parts.length - back - skipped] = right.at(-back) ?? '';
    wrong[wrong.length - back] = right.at(-back) ?? '';
  }
  return wrong.join('/') === target.spelling ? parts.join('/') : undefined;
}

export function deadPath(reference: Reference, subject: string): Problem {
  const { file, offset, written, path, neighbours } = reference;
  const right = respelt(reference);
  return {
    at: locate(file, offset),
    message: `${subject} ${quote(written)} does not exist`,
    help: right
      ? `write ${quote(right)}: letter case matters`
      : (didYouMean(nameOf(path), neighbours) ?? 'add the file, or correct the path'),
    fix:
      right === undefined
        ? undefined
        : replaceOnce(file, { start: offset, end: offset + written.length }, written, right),
  };
}
