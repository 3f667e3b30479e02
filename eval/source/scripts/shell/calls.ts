import { lookUp } from '../../../core/objects.ts';
import { describeInterpreter, interpreterNamed, programName, type InterpreterName } from '../interpreters.ts';
import { argumentsOf, isOption, SETTING, useOf, withAccess, type Access, type Call, type FileUse } from './file-use.ts';
import type { Argument } from './values.ts';

/** Programs that run the rest of their arguments, with the options of each that take the next word. */
const WRAPPERS: Readonly<Record<string, RegExp>> = {
  env: /^(-[uC]|--unset|--chdir)$/,
  exec: /^-a$/,
  command: /^$/,
  nohup: /^$/,
  setsid: /^$/,
  time: /^$/,
  nice: /^-n$/,
  sudo: /^-[ug]$/,
  timeout: /^-[sk]$/,
  npx: /^(-p|--package|--prefix)$/,
  bunx: /^(-p|--package)$/,
  uvx: /^(-[pw]|--(from|with[\w-]*|python|directory|project|index[\w-]*))$/,
  uv: /^(-[pw]|--(with[\w-]*|python|directory|project|package|extra|group|env-file|index[\w-]*))$/,
  poetry: /^(-C|--directory)$/,
};

const CHANGES_FOLDER = /^(-C|--chdir|--directory|--cwd|--prefix|--dir)$/;

const BUILDERS = /^(npm|pnpm|yarn|make|cmake|tsc|esbuild|cargo|go|pip[\d.]*|virtualenv|tar|unzip|gradle|mvn|dotnet)$/;
const HAS_VERBS = /^(npm|pnpm|yarn|cargo|go|dotnet)$/;
const WRITERS = /^(mkdir|touch|tee|rm|rmdir|curl|wget|git|sqlite3|flock|gcc|cc|clang|rustc|swiftc)$/;
const COPIERS = /^(mv|ln|install|rsync)$/;
const READERS = /^(cat|head|tail|wc|sort|base64|cd|pushd)$/;
const TAKES_TEXT = /^(echo|printf|:|true|export|local|readonly|declare|dirname|basename|trap|eval|docker|podman|ssh)$/;
/** The first operand is a pattern or a program. */
const FILTERS = /^([ef]?grep|rg|sed|awk|jq|yq)$/;
const TESTS = /^(ls|stat|which|type|hash|find|diff|cmp|realpath|readlink)$/;

/** Reads one simple command, through any wrappers, for the files that it runs, reads and writes. */
export function readCall(words: readonly Argument[], start: string): Call {
  const uses: FileUse[] = [];
  let folder = start;
  let managed = false;
  let rest = words;
  for (let layers = 0; layers < 8; layers++) {
    const name = programName(rest[0]?.value ?? '');
    const valued = rest[0] && isSystemProgram(rest[0]) ? lookUp(WRAPPERS, name) : undefined;
    if (!valued) break;
    if (name === 'command' && /^-[vV]$/.test(rest[1]?.value ?? '')) {
      return { uses: rest.slice(2).map((word) => useOf(word, 'test', folder, { option: '-x' })) };
    }
    const needsVerb = name === 'uv' || name === 'poetry';
    if (needsVerb && !rest.some(({ value }) => value === 'run')) return { uses: [], builds: true };
    const skips = name === 'timeout' ? /^\d/ : name === 'env' ? SETTING : needsVerb ? /^run$/ : undefined;
    const end = endOfOptions(rest, valued, skips);
    const options = argumentsOf(rest.slice(1, end), folder);
    const moved = options.find(({ option }) => CHANGES_FOLDER.test(option ?? '') && name !== 'npx');
    uses.push(
      ...options.filter((use) => use.option).map((use): FileUse => (use === moved ? withAccess(use, 'read') : use)),
    );
    folder = moved?.path ?? folder;
    managed ||= needsVerb || /^(npx|bunx|uvx)$/.test(name);
    rest = rest.slice(end);
    const [next] = rest;
    if (next && name === 'uv' && next.value.endsWith('.py')) rest = [{ ...next, value: 'python' }, ...rest];
    else if (next && /^(npx|bunx|uvx)$/.test(name) && !interpreterNamed(next.value)) {
      return { uses: uses.concat(argumentsOf(rest, folder)), builds: BUILDERS.test(programName(next.value)) };
    }
  }
  const call = readProgram(rest, folder, managed);
  return uses.length > 0 ? withUsesFirst(uses, call) : call;
}

const withUsesFirst = (first: readonly FileUse[], { uses, snippet, task, builds }: Call): Call => ({
  uses: first.concat(uses),
  snippet,
  task,
  builds,
});

const isSystemProgram = ({ value }: Argument): boolean =>
  !value.includes('/') || /^(\/usr)?(\/local)?\/bin\//.test(value);

/** The index of the first word after the program that is no option and no option's value. */
function endOfOptions(words: readonly Argument[], valued?: RegExp, skips?: RegExp, stops?: (word: string) => boolean) {
  let index = 1;
  for (let word = words[index]; word && !stops?.(word.value); word = words[index]) {
    if (valued?.test(word.value)) index += 2;
    else if (isOption(word) || skips?.test(word.value)) index += 1;
    else break;
  }
  return index;
}

function readProgram(words: readonly Argument[], folder: string, managed: boolean): Call {
  const program = words[0];
  if (!program) return { uses: [] };
  // A bare name is looked for on the PATH.
  const runs = [useOf(program, 'execute', folder, program.value.includes('/') ? {} : { path: program.value })];
  const interpreter = interpreterNamed(program.value);
  const call = interpreter
    ? readInterpreter(interpreter, words, folder, managed || !isSystemProgram(program))
    : readTool(isSystemProgram(program) ? programName(program.value) : '', words.slice(1), folder);
  return withUsesFirst(runs, call);
}

function readTool(name: string, args: readonly Argument[], folder: string): Call {
  if (TAKES_TEXT.test(name)) return { uses: [] };
  const operands = argumentsOf(args, folder);
  const as = (access: Access, uses = operands) => uses.map((use) => withAccess(use, access));
  if (name === '.' || name === 'source') return { uses: as('source', operands.slice(0, 1)) };
  if (name === '[' || name === 'test') {
    return {
      uses: as(
        'test',
        operands.filter(({ option }) => /^-[defhLrsx]$/.test(option ?? '')),
      ),
    };
  }
  if (TESTS.test(name)) return { uses: as('test') };
  if (READERS.test(name))
    return {
      uses: as(
        'read',
        operands.filter(({ option }) => !/^-[ncokt]$/.test(option ?? '')),
      ),
    };
  if (name === 'chmod') return { uses: as('permit') };
  if (WRITERS.test(name)) return { uses: as('write') };
  if (name === 'cp') return { uses: [...as('read', operands.slice(0, -1)), ...as('write', operands.slice(-1))] };
  if (COPIERS.test(name)) return { uses: [...operands.slice(0, -1), ...as('write', operands.slice(-1))] };
  if (FILTERS.test(name)) return { uses: operands.filter(({ option }, index) => index > 0 || option === '-f') };
  if (!BUILDERS.test(name)) return { uses: operands };
  const builds = !HAS_VERBS.test(name) || isBuildStep(operands);
  return { uses: [], builds, task: /^(npm|pnpm|yarn)$/.test(name) ? taskOf(operands, folder) : undefined };
}

const isBuildStep = (words: readonly Argument[]): boolean =>
  words.length === 0 ||
  words.some(({ value }) => /^(i|ci|add)$|install|build|compile|bundle|setup|prepare|publish/.test(value));

function taskOf(operands: readonly FileUse[], folder: string): FileUse | undefined {
  const moved = operands.find(({ option }) => CHANGES_FOLDER.test(option ?? ''));
  const [first, second] = operands.filter((use) => use !== moved);
  const name = first?.value === 'run' ? second : first?.value === 'start' ? first : undefined;
  return name && { ...name, path: moved?.path ?? folder };
}

function readInterpreter(
  interpreter: InterpreterName,
  words: readonly Argument[],
  start: string,
  given: boolean,
): Call {
  const { valued, verb, code, scriptless } = describeInterpreter(interpreter);
  const stops = (word: string) => Boolean(code?.test(word) || scriptless?.test(word));
  const end = endOfOptions(words, valued, verb ? new RegExp(`^${verb}$`) : undefined, stops);
  const options = argumentsOf(words.slice(1, end), start).filter(({ option, value }) => option && value !== verb);
  const folder = options.find(({ option }) => option === '--cwd')?.path ?? start;
  const [script, next] = words.slice(end, end + 2);
  if (!script) return { uses: options };
  if (code?.test(script.value)) {
    const readable = next && !options.some(({ option }) => option === '--input-type');
    return {
      uses: argumentsOf(words.slice(end + 2), folder),
      snippet: readable ? { ...next, interpreter } : undefined,
    };
  }
  const after = argumentsOf(words.slice(end + 1), folder);
  if (scriptless?.test(script.value)) {
    return { uses: after, builds: /^(pip|venv|virtualenv)$/.test(next?.value ?? '') };
  }
  // Such a word is a subcommand or a package script, as in `bun install` and `bun run start`.
  if (verb && !/[./]/.test(script.value)) {
    const named = interpreter === 'bun' && (script.value === 'start' || words.some(({ value }) => value === verb));
    return {
      uses: options,
      builds: isBuildStep([script]),
      task: named ? useOf(script, 'read', folder, { path: folder }) : undefined,
    };
  }
  const hooked =
    interpreter === 'node' &&
    words
      .slice(1, end)
      .some(({ value }) => /^(-r$|--(require|import|(experimental-)?loader|experimental-transform-types))/.test(value));
  const checksOnly = words.slice(1, end).some(({ value }) => value === '-n' || value === '--check');
  const run = useOf(script, checksOnly ? 'read' : 'interpret', folder, {
    interpreter: hooked ? 'tsx' : interpreter,
    managed: given,
  });
  return { uses: [...options, run, ...after] };
}
