// Which arguments a script knows, as far as its code shows.
import type { FileReference, Script } from '../../../loader/programs/model.ts';

export interface KnownArguments {
  /** Its long options, for a suggestion. */
  readonly options: readonly string[];
  /** Undefined when it may take any option, or pass it on. */
  readonly hasOption?: (option: string) => boolean;
  /** Whether its code has this word, as it would have the name of a subcommand. */
  readonly hasWord: (word: string) => boolean;
  /** It is known to have subcommands. */
  readonly hasSubcommands?: boolean;
}

const LONG_OPTION = /(?<![\w-])--[a-z][\w-]*/gi;
/** With one of these, a Python parser takes options that it was not given. */
const TAKES_MORE = ['parse_known_args', 'parse_known_intermixed_args', 'REMAINDER', 'ignore_unknown_options'];
const STARTS_PROGRAMS = ['subprocess', 'system', 'runpy', 'execv', 'execvp', 'execve', 'execvpe', 'importlib'];
const ALL_ARGUMENTS = /\$\{?[@*]|\[[@*]\]\}/;

/** `scripts` are the script and all that it loads. Undefined when some of that is out of sight. */
export function argumentsKnownTo(
  scripts: readonly Script[],
  references: readonly FileReference[],
): KnownArguments | undefined {
  const [entry] = scripts;
  const own = scripts.filter(({ language }) => language === entry?.language);
  if (!entry || own.some(({ python, shell, javascript }) => !(python ?? shell ?? javascript))) return undefined;
  if (references.some(({ target }) => target.kind !== 'found' && target.kind !== 'package')) return undefined;
  if (entry.python) return ofPython(entry, own, references);
  const code = own.map(({ file }) => file?.text.replace(/^\s*(?:#|\/\/|\/?\* ).*/gm, '')).join('\n');
  const isPassedOn = entry.shell
    ? own.some(passesOn)
    : /child_process|Bun\.(?:spawn|\$)/.test(code) && SPREAD.test(code);
  if (!entry.shell) return isPassedOn ? undefined : byWords(code, false);
  const known = { ...byWords(code, true), hasSubcommands: entry.shell.hasSubcommands };
  // Whatever it does with the rest, it has looked at its first argument.
  if (isPassedOn) return known.hasSubcommands ? { ...known, hasOption: undefined } : undefined;
  const letters = own
    .flatMap(({ shell }) => shell?.commands ?? [])
    .flatMap(([name, spec]) => (name?.value === 'getopts' && spec ? spec.value : []));
  if (letters.length === 0 || !letters.every((each) => /^[\w:?]+$/.test(each))) return known;
  const hasOption = (option: string) =>
    option.startsWith('--')
      ? known.hasOption?.(option) !== false
      : letters.join('').includes(option.charAt(1)) || code.includes(option);
  return { ...known, hasOption };
}

const SPREAD = /\.\.\.\s*[\w.]*(?:arg[sv]|rest|extra|pass)|(?:spawn|exec)\w*\([^()]*\b(?:arg[sv]|rest)\b/i;

/** It gives its arguments to another program, or gathers them in a string, or sources a file that we cannot name. */
function passesOn({ shell, file }: Script): boolean {
  const isOwn = (name = '') => /^(?:echo|printf|set|shift|\[|test)$/.test(name) || shell?.functions.includes(name);
  return (
    /\b(\w+)(?:\+="?|="\$\{?\1\}?) \$\{?(?:1|arg)\b|="?\$[@*]/.test(file?.text ?? '') ||
    (shell?.uses ?? []).some(({ access, path }) => access === 'source' && !path.startsWith('/')) ||
    (shell?.commands ?? []).some(
      (words) => !isOwn(words[0]?.value) && words.some(({ text }) => ALL_ARGUMENTS.test(text)),
    )
  );
}

/** A parser may know `--dry-run` as `dryRun` or `dry_run`. One that names no option at all may take any. */
function byWords(code: string, spellsDashes: boolean): KnownArguments {
  const fold = (word: string) => word.toLowerCase().replace(/[-_]/g, '');
  let words: Set<string> | undefined;
  const options = [...new Set(code.match(LONG_OPTION))];
  const hasWord = (word: string) => (words ??= new Set([...new Set(code.match(/[\w-]+/g))].map(fold))).has(fold(word));
  const hasOption = (option: string) =>
    !option.startsWith('--') ||
    options.includes(option) ||
    (!spellsDashes && (hasWord(option) || hasWord(option.replace(/^--no-/, ''))));
  return { options, hasWord, hasOption: options.length > 0 ? hasOption : undefined };
}

function ofPython(entry: Script, scripts: readonly Script[], references: readonly FileReference[]): KnownArguments {
  const names = new Set(scripts.flatMap(({ python }) => python?.names ?? []));
  const strings = new Set(scripts.flatMap(({ python }) => python?.strings ?? []));
  const has = (name: string) => names.has(name) || strings.has(name);
  const loose = byWords(scripts.map(({ file }) => file?.text).join('\n'), false);
  const options = [...strings].filter((each) => /^--\w[\w-]*$/.test(each));
  const usesArgparse = (names.has('add_argument') || names.has('ArgumentParser')) && names.has('parse_args');
  const ownNames = entry.python?.names ?? [];
  const isPassedOn =
    !ownNames.includes('parse_args') && names.has('argv') && STARTS_PROGRAMS.some((name) => ownNames.includes(name));
  if (TAKES_MORE.some(has) || isPassedOn) return { options, hasWord: () => true };
  const hasSubcommands = names.has('add_subparsers') && usesArgparse;
  const hasWord = usesArgparse ? (word: string) => strings.has(word) : loose.hasWord;
  // An option's name may be put together, as in `f"--{name}"`.
  if (strings.has('--') || ['click', 'typer', 'fire', 'docopt', 'getopt', 'optparse'].some((name) => names.has(name)))
    return { ...loose, hasSubcommands };
  if (usesArgparse) {
    const hasOption = (option: string) =>
      strings.has(option) ||
      option === '-h' ||
      (option.startsWith('--') && [...options, '--help'].some((each) => each.startsWith(option))) ||
      (names.has('BooleanOptionalAction') && strings.has(option.replace(/^--no-/, '--')));
    return { options, hasOption, hasWord, hasSubcommands };
  }
  // A package may read the arguments by itself.
  const isOwn = (script: Script, at: number) =>
    references.some(({ file, offset, target }) => file === script.file && offset === at && target.kind === 'found');
  const usesPackage =
    names.has('unittest') ||
    scripts.some((script) =>
      script.python?.imports.some(({ standard, offset }) => !standard && !isOwn(script, offset)),
    );
  if (!names.has('argv') && usesPackage) return { options, hasWord: () => true };
  const hasOption = (option: string) =>
    !option.startsWith('--') || [option, `${option}=`, option.slice(2)].some((each) => strings.has(each));
  return { options, hasOption, hasWord };
}
