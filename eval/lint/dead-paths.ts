import { didYouMean } from '../core/suggest.ts';
import { quote } from '../core/text.ts';
import type { DeadPath, Reference } from '../loader/model.ts';
import { isLinkTarget } from '../source/markdown.ts';
import { nameOf } from '../source/paths.ts';
import { isInInlineCommand, placeOfPassage } from './body-text.ts';
import { respellPath } from './letter-case.ts';
import { replaceOnce } from './problems.ts';
import type { Problem } from './rule.ts';

export const isRunByHost = ({ document, file, offset }: Reference): boolean =>
  file === document.file && isInInlineCommand(document, offset);

/** The loader finds links by pattern, in code and comments too. */
export const isLink = ({ form, file, bodyStart, offset }: Reference): boolean =>
  form === 'link' && isLinkTarget(file, bodyStart, offset);

/** The file is there under nearly this path, so it is surely meant. */
export const isMisspelt = ({ target, nearFolder }: DeadPath): boolean =>
  nearFolder !== undefined || (target.kind === 'missing' && target.spelling !== undefined);

export function deadPath(dead: DeadPath, subject: string): Problem {
  const { file, offset, written, path, target, neighbours, nearFolder } = dead;
  const cased = respellPath(written, path, target);
  const moved = nearFolder && written.endsWith(nearFolder.wrong);
  const right = cased ?? (moved ? written.slice(0, -nearFolder.wrong.length) + nearFolder.right : undefined);
  return {
    at: placeOfPassage(dead),
    message: `${subject} ${quote(written)} does not exist`,
    help: right
      ? `write ${quote(right)}${cased ? ': letter case matters' : ''}`
      : (didYouMean(nameOf(path), neighbours) ?? 'add the file, or correct the path'),
    fix: replaceOnce(file, { start: offset, end: offset + written.length }, written, right),
  };
}
