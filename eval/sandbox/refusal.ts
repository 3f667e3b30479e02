// A refused file or signal leaves no count, as a refused connection does. The system's own error is the only sign.
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { isInside } from '../source/paths.ts';
import type { Confinement } from './confinement.ts';

/** Errors that the sandbox causes, whatever they are about. */
const REFUSED =
  /Read-only file system|\bEROFS\b|No such process|\bESRCH\b|Operation not permitted|\bEPERM\b|pyenv: cannot rehash/i;
/** The same for a path that is hidden as for one that is not there. */
const ABSENT = /No such file|\bENOENT\b|nonexistent|not found|can(?:no|')t (?:cd|open|find|connect)|does not exist/i;
/** A path in quotes, or up to white space. */
const PATH = /(?<=["'‘`])\/[^"'’`\n]+|(?<=^|[\s(=]|:\/\/)\/[^\s"'’`:,)]+/g;

/** The line of a program's errors that shows the sandbox's refusal. `own` are the folders that it was given. */
export function findRefusal(errors: string, { hides }: Confinement, own: readonly string[]): string | undefined {
  const isWithheld = (path: string) => {
    if (!hides(path) || own.some((folder) => isInside(folder, path))) return false;
    // Outside the sandbox it could have been read, or made. The top folders, such as /tmp, say nothing.
    return existsSync(path) || (!/^\/((var\/)?tmp|dev(\/shm)?)?$/.test(dirname(path)) && existsSync(dirname(path)));
  };
  return errors
    .slice(-20_000)
    .split('\n')
    .findLast((line) => REFUSED.test(line) || (ABSENT.test(line) && line.match(PATH)?.some(isWithheld)))
    ?.trim();
}
