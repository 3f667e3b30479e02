import type { FileTree } from '../../source/file-tree.ts';
import { childPath, nameOf, parentOf, pathBelow } from '../../source/paths.ts';
import { languageOfName } from '../../source/scripts/interpreters.ts';
import { UNKNOWN } from '../../source/scripts/shell/values.ts';
import type { Document, DocumentedCommand, InstructedPlugin } from '../model.ts';
import type { Role, Start } from './model.ts';
import type { PendingScript } from './program-log.ts';

/** Code here is to be read, copied or filled in, and need not be whole. */
const SAMPLE_FOLDER =
  /(^|[/._-])(templates?|tmpl|examples?|samples?|snippets?|assets|references?|docs|tests?|fixtures?|testdata|evals?|scaffolds?|boilerplates?|starters?|skeletons?|stubs?|vendor)([._-][^/]*)?\//i;
const SAMPLE_FILE = /(^|[/.])(template|tmpl|tpl|example|sample|snippet|skeleton)s?\.\w+$/i;
const DECLARATIONS = /\.d\.[cm]?ts$/;

export const isSampleCode = (path: string): boolean => SAMPLE_FOLDER.test(path) || SAMPLE_FILE.test(path);

const pending = (path: string, start: Start, role: Role, from: string, entryFolder?: string): PendingScript => ({
  path,
  start,
  conditions: { role, from, folder: UNKNOWN, entryFolder },
});

/** The scripts that the host does not start, but that the model is or may be told to run. */
export function bundledScriptsOf(tree: FileTree, plugin: InstructedPlugin): PendingScript[] {
  const bin = childPath(plugin.folder, 'bin');
  const programs = (plugin.kind === 'plugin' ? tree.list(bin) : [])
    .filter((name) => mayBeScript(name) && !/^[A-Z]+$/.test(name) && tree.isFile(childPath(bin, name)))
    .map((name) => pending(childPath(bin, name), { access: 'bin' }, 'tool', bin));
  return [
    ...programs,
    ...plugin.documented.filter(({ script, isInline }) => script.exists && !isInline).map(startedBy),
    ...plugin.documents.filter(({ kind }) => kind === 'skill').flatMap((skill) => scriptsOfSkill(tree, skill)),
  ];
}

function startedBy({ script, interpreter, runner, setting, document, file }: DocumentedCommand): PendingScript {
  const { path, moduleFolder, word } = script;
  const start = (access: Start['access']) =>
    pending(path, { access, interpreter }, 'tool', document.file.path, moduleFolder);
  if (interpreter) return start(moduleFolder === undefined ? 'interpret' : 'import');
  // Elsewhere, or without its folder, a script's name may be short for a longer command.
  const isDirect = runner.length === 0 && setting === 'shell' && word.value.includes('/');
  return start(isDirect && ![file, document.file].some(({ text }) => text.includes('chmod')) ? 'execute' : 'bundle');
}

const mayBeScript = (name: string): boolean =>
  !name.includes('.') || (languageOfName(name) !== undefined && !DECLARATIONS.test(name));

function scriptsOfSkill(tree: FileTree, skill: Document): PendingScript[] {
  const { folder, file } = skill;
  if (tree.list(folder).length === 1) return [];
  // A folder that git ignores is not walked, but the skill may depend on it.
  const scripts = childPath(folder, 'scripts');
  const named = tree
    .list(scripts)
    .filter((name) => file.text.includes(`scripts/${name}`))
    .map((name) => childPath(scripts, name));
  return [
    ...new Set([...tree.walk(folder, (name) => !name.startsWith('.')), ...named.filter((path) => tree.isFile(path))]),
  ].flatMap((path): PendingScript[] => {
    const name = nameOf(path);
    if (!mayBeScript(name)) return [];
    const below = pathBelow(folder, path);
    const inScripts = /^(scripts?|bin|tools)\//.test(below);
    if ((!name.includes('.') && !inScripts) || isSampleCode(below)) return [];
    // A name with no extension may be any word, so it needs its folder.
    const isNamed = hasWhole(file.text, name.includes('.') ? name : pathBelow(parentOf(parentOf(path)), path));
    const role = isNamed && inScripts ? 'tool' : inScripts || isNamed ? 'candidate' : 'extra';
    return [pending(path, { access: 'bundle' }, role, file.path)];
  });
}

/** Not as a part of a longer name, as `a.py` is of `data.py`. */
function hasWhole(text: string, name: string): boolean {
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    const after = text.slice(at + name.length, at + name.length + 2);
    if (!/[\w-]/.test(text.charAt(at - 1)) && !/^(?:[\w-]|\.\w)/.test(after)) return true;
  }
  return false;
}
