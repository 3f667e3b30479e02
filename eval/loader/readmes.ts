import { statusOf, type FileSystem } from '../source/file-system.ts';
import type { FileTree } from '../source/file-tree.ts';
import { findLinks } from '../source/links.ts';
import { childPath, joinPath, parentOf } from '../source/paths.ts';
import { checkAnchor, describePath, MOST_DEAD_ENDS } from './dead-ends.ts';
import { MARKETPLACE_FILE } from './discover.ts';
import type { DeadAnchor, DeadPath, PluginParts, Readme } from './model.ts';

/** The root may be one plugin's folder in a larger repository. */
const ABOVE_ROOT = ['..', '../..', '../../..'];

/** The README of each plugin, and that of a root which holds a plugin or a marketplace. */
export function loadReadmes(tree: FileTree, files: FileSystem, plugins: readonly PluginParts[]): Readme[] {
  const folders = plugins.filter(({ kind }) => kind === 'plugin').map(({ folder }) => folder);
  const isMarketplace = (folder: string) => statusOf(files, childPath(folder, MARKETPLACE_FILE)) !== undefined;
  const rootIsOne = isMarketplace('');
  if (folders.length === 0 && !rootIsOne) return [];
  const inMarketplace = rootIsOne || (tree.find('.git').kind === 'missing' && ABOVE_ROOT.some(isMarketplace));

  return [...new Set(['', ...folders])].flatMap((folder) => {
    const name = tree.list(folder).find((each) => /^readme\.md$/i.test(each));
    const file = name && tree.peek(childPath(folder, name));
    if (!file) return [];
    const from = { file, bodyStart: 0 };
    // A README that is a link was written for the folder that it really is in.
    const entry = tree.find(file.path);
    const base = entry.kind === 'file' ? parentOf(entry.real) : folder;
    const deadLinks: DeadPath[] = [];
    const deadAnchors: DeadAnchor[] = [];
    for (const link of findLinks(file, 0)) {
      if (deadLinks.length + deadAnchors.length === MOST_DEAD_ENDS) break;
      const { offset, written } = link;
      const path = written === '' ? file.path : joinPath(base, link.path);
      if (tree.find(path).kind !== 'missing') deadAnchors.push(...checkAnchor(tree, from, link, path));
      else deadLinks.push({ ...from, offset, written, ...describePath(tree, base, link.path) });
    }
    return { file, folder, inMarketplace, deadLinks, deadAnchors };
  });
}
