import { posix, sep } from 'node:path';
import { PLUGIN_ROOT, PROJECT_DIR, SKILL_DIR } from '../core/host/variables.ts';
import type { DocumentedCommand, Plugin } from '../loader/model.ts';
import { isWithin } from '../source/paths.ts';
import { interpreterNamed, languageOfName } from '../source/scripts/interpreters.ts';
import type { ShownWord } from '../source/scripts/shown-commands.ts';

/** Stands for each blank, since it will do for a name, a path and a number. */
export const FILLER = '1';
const PYTHON = sep === '/' ? 'python3' : 'python';
/** Any number of words, or none. */
const SOME_WORDS = /^(?:\.\.\.|…|\$\{?ARGUMENTS\}?|\$[@*])$/;

const quoted = (word: string): string => (/^[\w./:=,@%+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** A word such as `FILE` is a blank too, though nothing marks it. */
export const isLiteral = ({ isBlank, value }: ShownWord): boolean => !isBlank && !/^[A-Z][A-Z_\d]+$/.test(value);

export const isLeftOut = ({ isOptional, value }: ShownWord): boolean => isOptional || SOME_WORDS.test(value);

export function filledIn({ value, isBlank }: ShownWord): string {
  const [, option = '', rest = ''] = /^(--?[\w-]+=)?([^]*)/.exec(value) ?? [];
  return quoted(isBlank ? option + (/^<?([\w-]+)\\?\|/.exec(rest)?.[1] ?? FILLER) : value);
}

/**
 * A documented command as a line that runs from any project, with its blanks filled in. It starts the interpreter
 * itself. With `withRunner` it keeps what the page puts before the script, such as `uv run`.
 */
export function lineOf(command: DocumentedCommand, plugin: Plugin, withRunner = false): string {
  const { document, script, runner } = command;
  const inSkill =
    document.kind === 'skill' &&
    (plugin.kind === 'skills' || isWithin(document.folder, script.moduleFolder ?? script.path));
  const [variable, base] = inSkill
    ? [SKILL_DIR, document.folder]
    : [plugin.kind === 'plugin' ? PLUGIN_ROOT : PROJECT_DIR, plugin.folder];
  const placeOf = (path: string) =>
    `"\${${variable}}/${posix.relative(`/${base}`, `/${path}`).replace(/["$`\\]/g, '\\$&')}"`;
  const before = withRunner ? runner.map(quoted) : interpreterOf(command, plugin);
  const start =
    script.moduleFolder === undefined
      ? [...before, placeOf(script.path)]
      : ['cd', placeOf(script.moduleFolder), '&&', ...before, ...(withRunner ? [] : ['-m']), script.written];
  return [...start, ...command.arguments.filter((word) => !isLeftOut(word)).map(filledIn)].join(' ');
}

function interpreterOf({ interpreter, runner, script }: DocumentedCommand, { programs }: Plugin): string[] {
  const shebang = programs.scripts.find(({ path }) => path === script.path)?.shebang;
  if ((interpreter ?? shebang?.interpreter) === 'python') return [PYTHON];
  const named = runner.findLastIndex((word) => interpreterNamed(word));
  if (named >= 0) return runner.slice(named).map(quoted);
  if (shebang) return shebang.words.map(quoted);
  const language = languageOfName(script.path);
  const forScript = /\.[cm]?tsx?$/.test(script.path) ? 'bun' : 'node';
  return language ? [{ python: PYTHON, shell: 'bash', javascript: forScript }[language]] : [];
}
