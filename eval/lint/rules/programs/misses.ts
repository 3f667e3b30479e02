// What the rules about missing files share.
import type { Launcher } from '../../../core/host/variables.ts';
import { quote } from '../../../core/text.ts';
import type { Plugin } from '../../../loader/model.ts';
import {
  isSurelyRun,
  type Command,
  type CommandLine,
  type FileReference,
  type MissReason,
} from '../../../loader/programs/model.ts';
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

/** A reference that leads nowhere. It is `certain` when the failure comes whenever a command runs or a tool is used. */
type Miss<Kind = MissReason['kind']> = FileReference & {
  readonly reason: MissReason & { readonly kind: Kind };
  readonly certain: boolean;
};

/** Each place once, in the worst of the ways in which it is reached. */
export function missesOf<Kind extends MissReason['kind']>(plugin: Plugin, ...kinds: Kind[]): Miss<Kind>[] {
  const misses = new Map<string, Miss<Kind>>();
  for (const reference of plugin.programs.references) {
    const { target, access, file, offset, written, command, role, optional } = reference;
    if (!kinds.includes(target.kind as Kind) || reference.madeLater) continue;
    // `|| true` hides that a command's script is missing, but does not bring it back.
    const isHidden = command && access === 'run' && reference.guard === 'fallback';
    const guard = isHidden ? undefined : reference.guard;
    if (!matters({ ...reference, guard }, plugin)) continue;
    const certain =
      isSurelyRun(role) &&
      !optional &&
      !(target.kind === 'missing' && target.mayBeInstalled) &&
      !guard &&
      access !== 'argument' &&
      !(isHidden && runsOwnFile(plugin, command, offset));
    const key = `${file.path} ${offset} ${written} ${target.kind}`;
    if (!misses.get(key)?.certain) misses.set(key, { ...reference, reason: target, certain } as Miss<Kind>);
  }
  return [...misses.values()];
}

function matters(
  { target: { kind }, access, command, role, guard, optional, managed, isNamed }: FileReference,
  plugin: Plugin,
): boolean {
  if (guard === 'caught') return false;
  // A project has its own set-up, and the model can install what it is told of.
  if (kind === 'package' && (optional || plugin.kind === 'project')) return false;
  if (kind === 'package') return role === 'run' ? !managed && plugin.kind === 'plugin' : isNamed === false;
  if (kind === 'machine')
    return (isSurelyRun(role) || access === 'import') && (command !== undefined || guard !== 'tested');
  if (kind === 'unexpanded') return command !== undefined;
  if (guard !== undefined && guard !== 'lazy') return false;
  return command !== undefined || (access !== 'argument' && (role === 'run' || kind !== 'relative'));
}

/** Whether a command goes on, past this offset of its file, to run a file that the plugin has. That may be a fall-back. */
const runsOwnFile = ({ programs }: Plugin, line: CommandLine, after: number): boolean =>
  programs.references.some(
    ({ target, access, command, offset }) =>
      target.kind === 'found' && access === 'run' && offset > after && command === line,
  );

/** Whether a command may get by without a variable: it tests a path, or has another to run when one fails. */
export const hasFallback = ({ facts }: Command): boolean =>
  facts !== undefined &&
  (facts.testsFiles ||
    (facts.uses.some(({ guard }) => guard === 'fallback') &&
      facts.uses.some(({ guard, value }) => !guard && value.includes('/'))));

/** A miss that may never be reached is a warning. */
export const placeOf = ({ file, offset, certain }: Miss): Pick<Problem, 'at' | 'severity' | 'doubt'> => ({
  at: locate(file, offset),
  ...(!certain && { severity: 'warning', doubt: 'this line may never be reached' }),
});

/** `verb` says what is done with the file, as "runs". */
export function missingFile(plugin: Plugin, miss: Miss<'missing' | 'folder'>, verb: string, name?: string): Problem {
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
