import { didYouMean } from '../../../core/suggest.ts';
import { quote } from '../../../core/text.ts';
import type { Reference } from '../../../loader/model.ts';
import { isLinkTarget } from '../../../source/markdown.ts';
import { nameOf } from '../../../source/paths.ts';
import { isInInlineCommand, placeOfPassage } from '../../body-text.ts';
import { respellPath } from '../../letter-case.ts';
import { replaceOnce } from '../../problems.ts';
import type { Problem } from '../../rule.ts';

/** The host runs no command in a page that a document links to. */
export const isRunByHost = ({ document, file, offset }: Reference): boolean =>
  file === document.file && isInInlineCommand(document, offset);

/** The loader finds links by pattern, in code and comments too. */
export const isLink = ({ form, file, bodyStart, offset }: Reference): boolean =>
  form === 'link' && isLinkTarget(file, bodyStart, offset);

export const isMiscased = ({ target }: Reference): boolean =>
  target.kind === 'missing' && target.spelling !== undefined;

export function deadPath(reference: Reference, subject: string): Problem {
  const { file, offset, written, path, target, neighbours } = reference;
  const right = respellPath(written, path, target);
  return {
    at: placeOfPassage(reference),
    message: `${subject} ${quote(written)} does not exist`,
    help: right
      ? `write ${quote(right)}: letter case matters`
      : (didYouMean(nameOf(path), neighbours) ?? 'add the file, or correct the path'),
    fix: replaceOnce(file, { start: offset, end: offset + written.length }, written, right),
  };
}
