import { groupBy } from '../../core/lists.ts';
import type { FileTree } from '../../source/file-tree.ts';
import { childPath, isWithin, joinPath, nameOf, parentOf, pathBelow } from '../../source/paths.ts';
import { findInlineCommands } from '../../source/scripts/inline-commands.ts';
import { interpreterNamed, isScriptName, type InterpreterName } from '../../source/scripts/interpreters.ts';
import { readCall } from '../../source/scripts/shell/calls.ts';
import { findShownCommands, type ShownCommand, type ShownWord } from '../../source/scripts/shown-commands.ts';
import { isFetchedBinary } from '../binaries.ts';
import { isSkillOrCommand } from '../documents.ts';
import type { DocumentedCommand, InstructedPlugin, Page, PluginParts } from '../model.ts';
import { loadPages } from '../pages.ts';
import { isSampleCode } from './bundled-scripts.ts';
import type { NamedScript } from './model.ts';
import type { PluginFiles } from './resolve-path.ts';

/** A plugin's scripts, by the name of the file. */
interface Search extends PluginFiles {
  readonly scripts: ReadonlyMap<string, readonly string[]>;
}

const HOST_FOLDER = /^\$\{CLAUDE_(SKILL_DIR|PLUGIN_ROOT)\}\//;
const FIXED_FOLDER = /^(?:~|\$HOME|\$\{HOME\})\/|^\/(?:Users|home)\/[\w.-]+\/|^(?:\.\/)?\.(?:claude|agents|codex)\//;
/** As `$SKILL_DIR/`, `{baseDir}/`, `<this skill>/` or `/path/to/skill/`. */
const BLANK_FOLDER = /^.*(?:[})>…]|\$\w+|\.\.\.|\bpath\/to\/[^/]+)\//;
const SCRIPT_FOLDER = /(?:^|\/)(?:scripts?|bin|tools)\/[^./]+$/;
const MOST_IN_A_PAGE = 2000;

export function withInstructions(tree: FileTree, plugin: PluginParts): InstructedPlugin {
  const pages = loadPages(tree, plugin);
  return { ...plugin, pages, documented: documentedCommandsOf(tree, plugin, pages) };
}

function documentedCommandsOf(tree: FileTree, plugin: PluginParts, pages: readonly Page[]): DocumentedCommand[] {
  // What lies beside bare skills, or beside `.claude/`, is not theirs.
  const folders = {
    plugin: [plugin.folder],
    project: [childPath(plugin.folder, '.claude')],
    skills: plugin.documents.map(({ folder }) => folder),
  }[plugin.kind];
  const paths = folders.flatMap((folder) => tree.walk(folder));
  const hasShebang = (path: string) => !nameOf(path).includes('.') && tree.glance(path)?.text.startsWith('#!');
  const scripts = groupBy(
    paths.filter((path) => isScriptName(path) || SCRIPT_FOLDER.test(path) || hasShebang(path)),
    nameOf,
  );
  if (scripts.size === 0) return [];
  const search = { tree, plugin, scripts };
  const bare = [...scripts.keys()].filter((name) => /^[\w-]+$/.test(name)).map((name) => `|\\b${name}(?="? )`);
  const candidates = new RegExp(`${CANDIDATE}${bare.slice(0, 200).join('')}`, 'g');
  return pages
    .filter(({ document }) => /^(?:skill|command|agent)$/.test(document.kind))
    .flatMap((page) => {
      const offsets = [...page.file.text.matchAll(candidates)]
        .filter(({ 1: name }) => name === undefined || scripts.has(name))
        .slice(0, MOST_IN_A_PAGE)
        .map(({ index }) => index)
        .filter((offset) => mayBeCommand(page.file.text, offset));
      const shown = findShownCommands(page.file, page.bodyStart, offsets);
      return shown.flatMap((command) => readCommand(search, page, command) ?? []);
    });
}

/** A script's name, a module, or any path that is run. */
const CANDIDATE = [
  /\.(?:py|[cm]?[jt]s|sh|rb|pl)\b(?<=(?<![\w.-])([\w.-]{1,100}))/,
  / -m (?<=python3? -m )/,
  /\/(?<=\b(?:python3?|bash|sh|node|bun|tsx|uv run) \S{1,200})|scripts\/(?<![`\w]scripts\/)/,
]
  .map(({ source }) => source)
  .join('|');

/** Spares the parse of a page that only mentions a script: its line has a runner or an option, or the path opens a command. */
function mayBeCommand(text: string, offset: number): boolean {
  const before = text.slice(Math.max(0, offset - 300), offset).replace(/^[^]*\n/, '');
  const after = text.slice(offset, offset + 300).replace(/\n[^]*/, '');
  const span = before.replace(/.*`/, '');
  return RUNS.test(span) || /^[^`]* \[?--?\w/.test(after) || (span === before && OPENS_COMMAND.test(before));
}

const RUNS = /\b(?:python[\d.]*|py|(?:ba|z)?sh|node|bun|deno|tsx|ts-node|ruby|perl|run)\b|\$\{?\w+\}?"? /;
const OPENS_COMMAND = /(?:^[\s>$%]*|[;&|(=] *|\b(?:if|then|do|nohup|sudo|time) +)(?:\w+=\S* +)*(?:<[^<>]*>)?\S*$/;

function readCommand(search: Search, page: Page, shown: ShownCommand): DocumentedCommand | undefined {
  const { words, offset, written, setting, assigned } = shown;
  const found = findScriptWord(words);
  const word = found && words[found.index];
  if (!word) return undefined;
  const { index, interpreter, isModule } = found;
  const args = words.slice(index + 1);
  // A path alone may be a line of a listing, and words after it may be its description.
  const isBare = index === 0 && setting !== 'shell';
  if (isBare && !args.some(({ value }) => /^--?\w/.test(value))) return undefined;
  const script = isModule ? findModule(search, page, word) : findScript(search, page, word, shown.folder);
  if (!script || (!script.exists && (isBare || isFetchedBinary(search.plugin, script.path)))) return undefined;
  const { document, file, bodyStart } = page;
  const isInline =
    file === document.file &&
    isSkillOrCommand(document) &&
    findInlineCommands(file, bodyStart).some(
      (each) => each.offset <= offset && offset < each.offset + each.text.length,
    );
  const runner = words.slice(0, index).map(({ value }) => value);
  return { ...page, offset, written, setting, assigned, isInline, runner, interpreter, script, arguments: args };
}

function findScriptWord(
  words: readonly ShownWord[],
): { index: number; interpreter?: InterpreterName; isModule?: boolean } | undefined {
  const option = words.findIndex(({ value }) => value === '-m');
  if (interpreterNamed(words[option - 1]?.value ?? '') === 'python')
    return { index: option + 1, interpreter: 'python', isModule: true };
  // As in `$PYTHON run.py`, where the model fills in the program.
  if (/^\$\{?\w+\}?$/.test(words[0]?.value ?? '') && isScriptName(words[1]?.value ?? '')) return { index: 1 };
  const use = readCall(words, '.').uses.findLast(({ access }) => access === 'execute' || access === 'interpret');
  return use && { index: words.findIndex(({ offset }) => offset === use.offset), interpreter: use.interpreter };
}

function findScript(search: Search, page: Page, word: ShownWord, folder?: string): NamedScript | undefined {
  const { tree, plugin, scripts } = search;
  const { document } = page;
  const isSkill = document.kind === 'skill';
  const isRelative = !/^[/~$<{]/.test(word.value) && /[./]/.test(word.value);
  const full = folder && isRelative ? `${folder}/${word.value.replace(/^\.\//, '')}` : word.value;
  const named = (start: NamedScript['start'], path?: string): NamedScript | undefined =>
    path !== undefined && isWithin(plugin.folder, path)
      ? { word, written: full, start, path, exists: tree.isFile(path) }
      : undefined;
  const firstFile = (bases: readonly string[], rests: readonly string[]) =>
    rests.flatMap((rest) => bases.map((base) => joinPath(base, rest))).find((path) => tree.isFile(path));

  const [variable, name] = HOST_FOLDER.exec(full) ?? [];
  if (variable) {
    const rest = full.slice(variable.length);
    const isGiven = name === 'SKILL_DIR' ? isSkill : plugin.kind === 'plugin';
    if (!isGiven || /[<{$*]/.test(rest)) return undefined;
    return named('variable', joinPath(name === 'SKILL_DIR' ? document.folder : plugin.folder, rest));
  }
  const own = isSkill ? [document.folder, parentOf(page.file.path)] : [];
  const bases = [...own, plugin.folder, childPath(plugin.folder, 'skills'), parentOf(document.folder), ''];
  if (FIXED_FOLDER.test(full)) {
    const parts = full.split('/');
    // After `cd`, the folder that it went to must be the plugin's too.
    const fewest = full === word.value ? 2 : word.value.replace(/^\.\//, '').split('/').length + 1;
    const ends = parts.slice(0, parts.length - fewest + 1).map((_, from) => parts.slice(from).join('/'));
    return named('fixed', firstFile(bases, ends));
  }
  const rest = full.replace(BLANK_FOLDER, '');
  if (/^[/~]|[<{$*]/.test(rest)) return undefined;
  const start = rest === full ? 'relative' : 'blank';
  const isName = !rest.includes('/');
  const bin = childPath(plugin.folder, `bin/${rest}`);
  if (full === rest && isName && plugin.kind === 'plugin' && !isScriptName(rest))
    return tree.isFile(bin) ? named('bin', bin) : undefined;
  const exact = firstFile(isName && start === 'relative' ? own : bases, [rest]);
  if (exact) return named(start, exact);
  const isInSkill = isSkill && (start === 'relative' || /skill|basedir/i.test(full.slice(0, -rest.length)));
  if (isInSkill && !isName && /^(?:\.\/)?\w/.test(rest) && tree.isFolder(joinPath(document.folder, parentOf(rest))))
    return named(start, joinPath(document.folder, rest));
  // Pages often leave out the folders.
  const [only, another] = (scripts.get(nameOf(rest)) ?? []).filter(
    (path) =>
      path.endsWith(`/${rest.replace(/^\.\//, '')}`) &&
      (isSkill ? isWithin(document.folder, path) : !isName) &&
      !isSampleCode(pathBelow(plugin.folder, path)),
  );
  return another ? undefined : named('shortened', only);
}

/** A module is the plugin's when its first name is that of a folder or file of Python there. */
function findModule({ tree, plugin }: Search, { document }: Page, word: ShownWord): NamedScript | undefined {
  if (!/^\w+(?:\.\w+)*$/.test(word.value)) return undefined;
  const names = word.value.split('.');
  const homes = document.kind === 'skill' ? [document.folder, childPath(document.folder, 'scripts')] : [];
  const folder = [...homes, ...(plugin.kind === 'plugin' ? [plugin.folder] : [])].find((home) => {
    const top = childPath(home, names[0] ?? '');
    return tree.isFile(`${top}.py`) || tree.list(top).some((name) => name.endsWith('.py'));
  });
  if (folder === undefined) return undefined;
  const stem = childPath(folder, names.join('/'));
  const path = tree.isFolder(stem) && !tree.isFile(`${stem}.py`) ? `${stem}/__main__.py` : `${stem}.py`;
  return { word, written: word.value, start: 'relative', path, exists: tree.isFile(path), moduleFolder: folder };
}
