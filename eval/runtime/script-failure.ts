// Tells a script that is broken from one that only wants its input, a secret or the network.
import { stripVTControlCharacters } from 'node:util';
import type { DocumentedCommand, Plugin } from '../loader/model.ts';
import { joinPath, nameOf, parentOf, pathBelow } from '../source/paths.ts';
import { whyNeverRan } from './never-ran.ts';
import { PROJECT_NAME, ROOT_NAME, type Observation } from './observation.ts';
import { FILLER, isLeftOut, isLiteral } from './script-line.ts';
import { lastLinesOf, lastThrown, type Thrown } from './thrown.ts';
import { isWrongCall } from './wrong-call.ts';

export interface StartFailure {
  /**
   * No input and no machine explains a `crash`. A `missing-file` is the plugin's, and `thrown` is any other error.
   * A `misplaced-file` is one of the skill's that it looks for in the user's project.
   * An `encoding` error comes under the code page of Windows. With a `lack`, this machine has no such program or package.
   */
  readonly kind: 'crash' | 'missing-file' | 'misplaced-file' | 'thrown' | 'refused-argument' | 'encoding' | 'lack';
  /** What the run said. */
  readonly line: string;
}

const NO_FILE = /No such file or directory|ENOENT|cannot open|can't open/i;
/** With a folder, since a lone name such as package.json may be meant to be the user's. */
const RELATIVE_PATH = /(?<=^|[\s'"])(?:\.\/)?\w[\w.-]*(?:\/[\w.-]+)+/g;
const NO_PROGRAM = /(?:^|: )[^\s/:]+: (?:command )?not found$|^\S*env: .*No such file/;
const REFUSAL =
  /(?:unrecognized|unknown|no such|unexpected(?: extra)?) (?:option|argument|flag|(?:sub)?command)s?\b(.*)|invalid choice: (\S+)/i;
const REQUIRED = /: error: (?:the following arguments are required|one of the arguments .* is required)/;

/** Undefined when the run shows nothing wrong. */
export function readFailure(run: Observation, plugin: Plugin, command?: DocumentedCommand): StartFailure | undefined {
  if (run.exitCode === 0 || (run.ending !== 'exit' && run.ending !== 'not-started')) return undefined;
  const lines = lastLinesOf(stripVTControlCharacters(run.stderr));
  const stemOf = (name: string) => name.replace(/(?<=.)\.\w+$/, '');
  const given = command?.arguments.map((word) => (word.isBlank ? FILLER : stemOf(nameOf(word.value)))) ?? [];
  // Not what a build or an install makes, nor a path that the script has made from an argument.
  const isOwn = (line: string) => {
    const path = ownPathIn(line, plugin);
    if (path === undefined || /node_modules|venv|\/dist\//.test(path)) return false;
    return !path
      .split('/')
      .slice(-2)
      .some((name) => given.includes(stemOf(name)));
  };
  const refusal = command && findRefusal([...lines, ...lastLinesOf(stripVTControlCharacters(run.stdout))], command);
  if (refusal) return { kind: 'refused-argument', line: refusal };
  const neverRan = whyNeverRan(run);
  // What our own parsers take may need a later interpreter than this machine has.
  if (neverRan?.cause === 'syntax' && !neverRan.line.includes('does not provide an export')) {
    const isKnown = plugin.programs.scripts.some(
      ({ path, syntaxError }) => syntaxError && run.stderr.includes(nameOf(path)),
    );
    return { kind: isKnown || /sh: /.test(neverRan.line) ? 'crash' : 'lack', line: neverRan.line };
  }
  const thrown = lastThrown(run.stderr);
  if (thrown && isWrongCall(thrown, plugin)) return { kind: 'crash', line: thrown.line };
  if (thrown?.text.includes('  File "')) return readTraceback(thrown, plugin, isOwn);

  const find = (pattern: RegExp) => lines.findLast((line) => pattern.test(line));
  // A name in capitals may be a global of a later Node, or a secret or a setting of the user's.
  const crash =
    find(/^ReferenceError: [a-z_$]\w* is not defined|^SyntaxError: .* '\.\.?\/.* does not provide an export/) ??
    find(/: (?:[a-z_]\w*|CLAUDE_\w+): (?:unbound variable|parameter not set)$/);
  if (crash) return { kind: 'crash', line: crash };
  const module = find(/Cannot find (?:module|package) /)?.replace(/ (?:imported )?from .*/, '');
  if (module) return { kind: isOwn(module) ? 'crash' : 'lack', line: module };
  const program =
    find(NO_PROGRAM) ?? find(/^ReferenceError: |ERR_UNKNOWN_(?:FILE_EXTENSION|BUILTIN_MODULE)|bad option: --/);
  if (program) return { kind: 'lack', line: program };
  // A shell starts its line with the script's own path.
  const missing = lines.findLast((line) => NO_FILE.test(line) && isOwn(line.replace(/^\S+: (?:line )?\d+: /, '')));
  if (missing) return { kind: 'missing-file', line: missing };
  return neverRan && neverRan.cause !== 'missing-file' ? { kind: 'lack', line: neverRan.line } : undefined;
}

/** `files` are those of the install. Only a command that names its script's whole path is surely run from the project. */
export function findMisplacedFile(
  run: Observation,
  command: DocumentedCommand,
  plugin: Plugin,
  files: readonly string[],
): StartFailure | undefined {
  const { script, document, file } = command;
  if (run.exitCode === 0 || script.start !== 'variable' || /\b(?:cd|pushd) /.test(file.text)) return undefined;
  const homes = [document.folder, parentOf(script.path), plugin.folder];
  const isBundled = (path: string) =>
    !command.written.includes(path) &&
    homes.some((home) => files.includes(pathBelow(plugin.folder, joinPath(home, path))));
  const line = lastLinesOf(run.stderr).findLast(
    (each) => NO_FILE.test(each) && each.match(RELATIVE_PATH)?.some(isBundled),
  );
  return line === undefined ? undefined : { kind: 'misplaced-file', line };
}

/** A project's skills are run from the project itself. */
function ownPathIn(line: string, { kind }: Plugin): string | undefined {
  const at = line.indexOf(kind === 'project' ? `${PROJECT_NAME}/.claude/skills/` : `${ROOT_NAME}/`);
  return at < 0 ? undefined : line.slice(at).replace(/['":].*| No such.*/, '');
}

/** A parser's complaint counts only when it is about a word that the page spells out. */
function findRefusal(lines: readonly string[], { arguments: words, setting }: DocumentedCommand): string | undefined {
  const spelt = words
    .filter((word) => isLiteral(word) && !isLeftOut(word))
    .map(({ value }) => value.replace(/=.*/, ''));
  const isWhole = setting === 'shell' && words.length > 0 && !words.some(isLeftOut) && words.slice(-1).every(isLiteral);
  return lines.findLast((line) => {
    if (REQUIRED.test(line)) return isWhole && !spelt.includes('--help');
    const [, rest, choice] = REFUSAL.exec(line) ?? [];
    const [named] = (rest ?? choice ?? '').match(/-*\w[\w./-]*/) ?? [];
    return named !== undefined && spelt.includes(named.replace(/\.$/, ''));
  });
}

function readTraceback(
  { line, text, isOwn: isInOwnCode }: Thrown,
  plugin: Plugin,
  isOwn: (line: string) => boolean,
): StartFailure | undefined {
  const [frame = '', source = ''] = text.slice(text.lastIndexOf('  File "')).split('\n');
  const hasModule = (name = '') =>
    plugin.programs.scripts.some(({ path }) =>
      [`/${name}.py`, `/${name}/__init__.py`].some((end) => `/${path}`.endsWith(end)),
    );
  const as = (kind: StartFailure['kind']): StartFailure => ({ kind, line });
  if (/^(?:ModuleNotFound|Import)Error/.test(line)) {
    const absent = /No module named '([\w.]+)'/.exec(line)?.[1]?.split('.') ?? [];
    const isOfPlugin = line.includes('relative import') || isOwn(line) || (hasModule(absent[0]) && absent.length > 1);
    return as(isOfPlugin || isImportedByOthers(absent[0], plugin) ? 'crash' : 'lack');
  }
  // The script has found what it lacks, and says so.
  if (/^\s*raise\b/.test(source) && (isInOwnCode || frame.includes(PROJECT_NAME))) return undefined;
  if (line.startsWith('UnicodeEncodeError')) return as('encoding');
  if (line.startsWith('NameError') || /^KeyError: 'CLAUDE_(?:PLUGIN|SKILL|PROJECT)/.test(line)) return as('crash');
  if (hasModule(/^AttributeError: module '(?:\w+\.)*(\w+)' has no attribute/.exec(line)?.[1])) return as('crash');
  if (line.startsWith('FileNotFoundError')) {
    if (isOwn(line)) return as('missing-file');
    return frame.includes('subprocess.py') ? as('lack') : undefined;
  }
  // `os.environ` lacks a variable.
  return /<frozen os>|\/os\.py"/.test(frame) ? undefined : as('thrown');
}

/** Whether the plugin's imports of this name lead, by reading, to a file of its own that no search had to guess. */
const isImportedByOthers = (name: string | undefined, { programs }: Plugin): boolean =>
  programs.references.some(
    ({ written, target, isGuess }) => written.split('.')[0] === name && target.kind === 'found' && isGuess === false,
  );

/** The last line of the plugin's own code that a stack trace or a shell names, with its path from the plugin's folder. */
export function lastPlaceIn({ stderr }: Observation): { path: string; line: number } | undefined {
  const places = [
    ...stderr.matchAll(/\$\{CLAUDE_(?:PLUGIN_ROOT|PROJECT_DIR)\}\/([^":\n]+)(?:", line |: line |: ?)(\d+)/g),
  ];
  // Python puts the innermost call last, and Node puts it first.
  const [, path, line] = (stderr.includes('Traceback') ? places.at(-1) : places[0]) ?? [];
  return path === undefined ? undefined : { path, line: Number(line) };
}
