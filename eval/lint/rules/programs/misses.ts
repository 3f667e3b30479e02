// What the rules about missing files share.
import type { Launcher } from '../../../core/host/variables.ts';
import { quote } from '../../../core/text.ts';
import type { Plugin } from '../../../loader/model.ts';
import type { MissReason, Miss, MissOf } from '../../../loader/programs/model.ts';
import { locate } from '../../../source/location.ts';
import { pathBelow } from '../../../source/paths.ts';
import { respellPath } from '../../letter-case.ts';
import { replaceOnce } from '../../problems.ts';
import type { Problem } from '../../rule.ts';

const SUBJECTS: Readonly<Record<Launcher, string>> = {
  hook: 'the hook',
  inline: 'the inline command',
  server: 'the server',
  monitor: 'the monitor',
  helper: 'the command',
};

export const subjectOf = ({ command }: Pick<Miss, 'command'>): string =>
  command ? SUBJECTS[command.launcher] : 'the script';

export const missesOf = <Kind extends MissReason['kind']>({ programs }: Plugin, ...kinds: Kind[]): MissOf<Kind>[] =>
  programs.misses.filter((miss): miss is MissOf<Kind> => kinds.includes(miss.reason.kind as Kind));

/** A miss that may never be reached is a warning. */
export const placeOf = ({ file, offset, certain }: Miss): Pick<Problem, 'at' | 'severity'> => ({
  at: locate(file, offset),
  severity: certain ? undefined : 'warning',
});

/** `verb` says what is done with the file, as "runs". */
export function missingFile(plugin: Plugin, miss: MissOf<'missing' | 'folder'>, verb: string, name?: string): Problem {
  const { reason } = miss;
  const shown = (path: string) => quote(pathBelow(plugin.folder, path));
  const start = `${subjectOf(miss)} ${verb} ${name === undefined ? shown(reason.path) : quote(name)}`;
  if (reason.kind === 'folder')
    return { ...placeOf(miss), message: `${start}, which is a folder`, help: 'name the file in it' };
  if (reason.spelling) {
    const { file, offset, written } = miss;
    // The word's quotes, and their escapes, are not in `written`.
    const word = { start: offset, end: offset + written.length + 8 };
    return {
      ...placeOf(miss),
      message: `${start}, but the file is spelt ${shown(reason.spelling)}`,
      help: 'match the letter case, which counts on Linux',
      fix: replaceOnce(file, word, written, respellPath(written, reason.path, reason)),
    };
  }
  if (miss.written.includes('\\') && miss.command?.form !== 'powershell') {
    return {
      ...placeOf(miss),
      message: `${start} by a path with backslashes, which works only on Windows`,
      help: 'write forward slashes',
    };
  }
  const help = reason.instead ? `did you mean ${shown(reason.instead)}?` : 'add the file or correct the path';
  return { ...placeOf(miss), message: `${start}, which does not exist`, help };
}
