import type { FileTree } from '../../source/file-tree.ts';
import { regionAt } from '../../source/markdown.ts';
import { childPath, nameOf, parentOf, pathBelow } from '../../source/paths.ts';
import { languageOfName } from '../../source/scripts/interpreters.ts';
import type { Document, PluginParts } from '../model.ts';
import type { Role } from './model.ts';

export interface BundledScript {
  readonly path: string;
  readonly role: Role;
  readonly access: 'bin' | 'bundle' | 'execute';
  readonly from: string;
}

/** Code here is to be read, copied or filled in, and need not be whole. */
const SAMPLE_FOLDER =
  /(^|[/._-])(templates?|tmpl|examples?|samples?|snippets?|assets|references?|docs|tests?|fixtures?|testdata|evals?|scaffolds?|boilerplates?|starters?|skeletons?|stubs?|vendor)([._-][^/]*)?\//i;
const SAMPLE_FILE = /(^|[/.])(template|tmpl|tpl|example|sample|snippet|skeleton)s?\.\w+$/i;
const DECLARATIONS = /\.d\.[cm]?ts$/;

export const isSampleCode = (path: string): boolean => SAMPLE_FOLDER.test(path) || SAMPLE_FILE.test(path);

/** The scripts that no command names, but that the model may be told to run. */
export function bundledScriptsOf(tree: FileTree, plugin: PluginParts): BundledScript[] {
  const bin = childPath(plugin.folder, 'bin');
  const programs = (plugin.kind === 'plugin' ? tree.list(bin) : [])
    .filter((name) => mayBeScript(name) && !/^[A-Z]+$/.test(name) && tree.isFile(childPath(bin, name)))
    .map((name): BundledScript => ({ path: childPath(bin, name), role: 'tool', access: 'bin', from: bin }));
  return [
    ...programs,
    ...plugin.documents.filter(({ kind }) => kind === 'skill').flatMap((skill) => scriptsOfSkill(tree, skill)),
  ];
}

const mayBeScript = (name: string): boolean =>
  !name.includes('.') || (languageOfName(name) !== undefined && !DECLARATIONS.test(name));

function scriptsOfSkill(tree: FileTree, skill: Document): BundledScript[] {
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
  ].flatMap((path): BundledScript[] => {
    const name = nameOf(path);
    if (!mayBeScript(name)) return [];
    const below = pathBelow(folder, path);
    const inScripts = /^(scripts?|bin|tools)\//.test(below);
    if ((!name.includes('.') && !inScripts) || (isSampleCode(below) && !isToldToRun(file.text, below))) return [];
    // A name with no extension may be any word, so it needs its folder.
    const isNamed = hasWhole(file.text, name.includes('.') ? name : pathBelow(parentOf(parentOf(path)), path));
    const access = isNamed && isToldToExecute(skill, below) ? 'execute' : 'bundle';
    const isTool = isNamed && (inScripts || access === 'execute' || isToldToRun(file.text, below));
    return [{ path, role: isTool ? 'tool' : inScripts || isNamed ? 'candidate' : 'extra', access, from: file.path }];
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

function isToldToRun(text: string, path: string): boolean {
  const index = text.indexOf(path);
  return (
    index >= 0 && /\b(python3?|node|bash|sh|tsx|bun|uv run) +\S*$/.test(text.slice(Math.max(0, index - 200), index))
  );
}

/** The path opens a line of a shell block, with no interpreter before it. */
function isToldToExecute({ file, frontMatter }: Document, path: string): boolean {
  const { text } = file;
  if (text.includes('chmod')) return false;
  for (let at = text.indexOf(path), tries = 0; at >= 0 && tries < 20; at = text.indexOf(path, at + 1), tries++) {
    const opensLine = /\n *"?(?:\.\/|\$\{CLAUDE_\w+\}"?\/(?:[\w-]+\/){0,3})?$/.test(
      text.slice(Math.max(0, at - 200), at),
    );
    if (
      !opensLine ||
      !/^["\s]/.test(text.charAt(at + path.length)) ||
      /\\\n.*$/.test(text.slice(Math.max(0, at - 200), at))
    )
      continue;
    if (/^(?:ba|z)?sh$|^shell$/.test(regionAt(file, frontMatter.bodyStart, at)?.language ?? '')) return true;
  }
  return false;
}
