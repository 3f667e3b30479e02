import type { FileTree } from '../source/file-tree.ts';
import { findLinks } from '../source/links.ts';
import { isWithin, joinPath, parentOf } from '../source/paths.ts';
import { oncePerFile } from '../source/source-file.ts';
import type { Document, Page, PluginParts } from './model.ts';
import { isAuthorsNote } from './path-hints.ts';

/** Found from its end, which is quicker. */
const PAGE_NAME = /\.md\b(?<=(?<![\w./-])(?:\$\{CLAUDE_(PLUGIN_ROOT|SKILL_DIR)\}\/|[}>]\/)?([\w.][\w./-]{0,200}))/g;

/** The Markdown files that a text names, in a link or not. */
export const pageNamesIn = oncePerFile(({ text }) =>
  [...text.matchAll(PAGE_NAME)].map(({ 1: variable, 2: path = '', index }) => ({
    variable,
    path,
    offset: index + '.md'.length - path.length,
  })),
);

/** Each document, followed by the pages to which it sends the model, directly or through other pages. */
export function loadPages(tree: FileTree, plugin: PluginParts): Page[] {
  const visited = new Set(plugin.documents.map(({ file }) => file.path));
  return plugin.documents.flatMap((document) => {
    const pages: Page[] = [{ document, file: document.file, bodyStart: document.frontMatter.bodyStart }];
    for (const page of pages) {
      for (const path of pathsNamedBy(tree, plugin, page)) {
        const file = !visited.has(path) && tree.isFile(path) && tree.read(path);
        visited.add(path);
        if (file) pages.push({ document, file, bodyStart: 0 });
      }
    }
    return pages;
  });
}

function pathsNamedBy(tree: FileTree, plugin: PluginParts, { document, file, bodyStart }: Page): string[] {
  const own = document.kind === 'skill' && tree.list(document.folder).length > 1;
  if (!own && !file.text.includes('{CLAUDE_PLUGIN_ROOT}')) return [];
  const find = (path: string, bases: readonly string[]) =>
    bases
      .map((base) => joinPath(base, path))
      .flatMap((each) => {
        const entry = tree.find(each);
        // The model finds the page that differs only in letter case.
        return entry.kind === 'missing' ? (entry.spelling ?? []) : each;
      })
      .slice(0, 1);
  const bases = [parentOf(file.path), document.folder];
  const linked = own ? findLinks(file, bodyStart).flatMap(({ path }) => find(path, [...bases, plugin.folder, ''])) : [];
  const named = pageNamesIn(file).flatMap(({ variable, path }) => {
    if (variable === 'PLUGIN_ROOT')
      return find(path, [plugin.folder]).filter((each) => plugin.kind === 'plugin' && isPage(plugin, each));
    return own ? find(path, bases).filter((each) => isPage(document, each)) : [];
  });
  return [...linked.filter((path) => isPage(document, path)), ...named.filter((path) => !isAuthorsNote(path))];
}

/** Templates and examples speak of the files of the place where they will be used. */
const isPage = ({ folder }: Document | PluginParts, path: string): boolean =>
  path.endsWith('.md') &&
  isWithin(folder, path) &&
  !/template|example|sample|assets\//i.test(path.slice(folder.length));
