import { MARKETPLACE_FILE } from '../core/host/files.ts';
import type { Skipped, Unchecked } from '../core/lint-report.ts';
import { statusOf, type FileSystem } from '../source/file-system.ts';
import type { FileTree } from '../source/file-tree.ts';
import { findLinks } from '../source/links.ts';
import { childPath, joinPath, parentOf } from '../source/paths.ts';
import type { SourceFile } from '../source/source-file.ts';
import { checkAnchor, describePath, MOST_DEAD_ENDS, TOO_MANY_DEAD_ENDS } from './dead-ends.ts';
import type { DeadAnchor, DeadPath, PluginParts, Readme } from './model.ts';

/** The root may be one plugin's folder in a larger repository. */
const ABOVE_ROOT = ['..', '../..', '../../..'];
/** The host never reads a README, so this is no fault of the plugin. */
const UNREAD = 'a README that is binary, too large or not readable, so its links and install steps are not checked';

/** The README of each plugin, and that of a root which holds a plugin or a marketplace. */
export function loadReadmes(
  tree: FileTree,
  files: FileSystem,
  plugins: readonly PluginParts[],
): { readmes: Readme[]; unread: Unchecked[]; skipped: Skipped[] } {
  const folders = plugins.filter(({ kind }) => kind === 'plugin').map(({ folder }) => folder);
  const isMarketplace = (folder: string) => statusOf(files, childPath(folder, MARKETPLACE_FILE)) !== undefined;
  const rootIsOne = isMarketplace('');
  if (folders.length === 0 && !rootIsOne) return { readmes: [], unread: [], skipped: [] };
  const inMarketplace = rootIsOne || (tree.find('.git').kind === 'missing' && ABOVE_ROOT.some(isMarketplace));

  const unread: Unchecked[] = [];
  const skipped: Skipped[] = [];
  const readmes = [...new Set(['', ...folders])].flatMap((folder) => {
    const name = tree.list(folder).find((each) => /^readme\.md$/i.test(each));
    if (!name) return [];
    const file = tree.peek(childPath(folder, name));
    if (!file) {
      unread.push({ file: childPath(folder, name), reason: UNREAD });
      return [];
    }
    const from = { file, bodyStart: 0 };
    // A README that is a link was written for the folder that it really is in.
    const entry = tree.find(file.path);
    const base = entry.kind === 'file' ? parentOf(entry.real) : folder;
    const deadLinks: DeadPath[] = [];
    const deadAnchors: DeadAnchor[] = [];
    for (const link of findLinks(file, 0)) {
      if (deadLinks.length + deadAnchors.length === MOST_DEAD_ENDS) {
        skipped.push({ file: file.path, reason: TOO_MANY_DEAD_ENDS });
        break;
      }
      const { offset, written } = link;
      const path = written === '' ? file.path : joinPath(base, link.path);
      if (tree.find(path).kind !== 'missing') deadAnchors.push(...checkAnchor(tree, from, link, path));
      else deadLinks.push({ ...from, offset, written, ...describePath(tree, base, link.path) });
    }
    return { file, folder, inMarketplace, deadLinks, deadAnchors };
  });
  return { readmes, unread, skipped };
}

const GUIDE =
  /^(?:readme(?:[._-][a-z_-]{2,7})?\.md|(?:install(?:ation)?|quick-?start|getting-started)\.(?:md|sh|ps1))$/i;

/** The other files in which a root tells users how to install it. A root of bare skills has its README here. */
export function loadInstallGuides(
  tree: FileTree,
  plugins: readonly PluginParts[],
  readmes: readonly Readme[],
): SourceFile[] {
  if (readmes.length === 0 && plugins.every(({ kind }) => kind === 'project')) return [];
  return ['', 'docs', 'scripts']
    .flatMap((folder) => tree.list(folder).flatMap((name) => (GUIDE.test(name) ? childPath(folder, name) : [])))
    .filter((path) => !readmes.some(({ file }) => file.path === path))
    .flatMap((path) => tree.peek(path) ?? []);
}
