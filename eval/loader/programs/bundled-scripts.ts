import type { FileTree } from '../../source/file-tree.ts';
import { childPath, nameOf, pathBelow } from '../../source/paths.ts';
import { languageOfName } from '../../source/scripts/interpreters.ts';
import type { Document, PluginParts } from '../model.ts';

export interface BundledScript {
  readonly path: string;
  readonly role: 'tool' | 'extra';
  readonly access: 'bin' | 'bundle';
  readonly from: string;
}

/** Code here is to be read, copied or filled in, and need not be whole. */
const SAMPLE_FOLDER =
  /(^|[/._-])(templates?|tmpl|examples?|samples?|snippets?|assets|references?|docs|tests?|fixtures?|testdata|evals?|scaffolds?|boilerplates?|starters?|skeletons?|stubs?|vendor)([._-][^/]*)?\//i;
const SAMPLE_FILE = /(^|[/.])(template|tmpl|tpl|example|sample|snippet|skeleton)s?\.\w+$/i;
const DECLARATIONS = /\.d\.[cm]?ts$/;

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

function scriptsOfSkill(tree: FileTree, { folder, file }: Document): BundledScript[] {
  if (tree.list(folder).length === 1) return [];
  return tree
    .walk(folder, (name) => !name.startsWith('.'))
    .flatMap((path): BundledScript[] => {
      const name = nameOf(path);
      if (!mayBeScript(name)) return [];
      const below = pathBelow(folder, path);
      const inScripts = /^(scripts?|bin|tools)\//.test(below);
      if (
        (!name.includes('.') && !inScripts) ||
        ((SAMPLE_FOLDER.test(below) || SAMPLE_FILE.test(below)) && !isToldToRun(file.text, below))
      )
        return [];
      return [
        { path, role: inScripts || file.text.includes(name) ? 'tool' : 'extra', access: 'bundle', from: file.path },
      ];
    });
}

function isToldToRun(text: string, path: string): boolean {
  const index = text.indexOf(path);
  return (
    index >= 0 && /\b(python3?|node|bash|sh|tsx|bun|uv run) +\S*$/.test(text.slice(Math.max(0, index - 200), index))
  );
}
