import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { homeOf, type Environment } from '../core/environment.ts';
import { MANIFEST_FILE, MARKETPLACE_FILE } from '../core/host/files.ts';
import { diskFiles } from '../source/file-system.ts';
import { realPath } from '../source/find-program.ts';
import { parseJson } from '../source/json.ts';
import { parentOf, reportPath } from '../source/paths.ts';
import { readSource } from '../source/source-file.ts';
import { SKILL_FILE } from './documents.ts';
import { isSample } from './path-hints.ts';
import { hasOuterSettings, hasSettings } from './workspace.ts';

const COMPONENT_FOLDERS = ['skills', 'commands', 'agents', 'hooks', 'output-styles'];

/**
 * The root that governs a file or folder: the nearest folder with a config or known findings, or else the outermost
 * marketplace, plugin, project or skill that it is part of. `path` is absolute, and need not exist.
 */
export function findRoot(path: string, env: Environment): string | undefined {
  const folders = foldersInReach(path, env);
  const inRepository = folders.some(isRepository);
  let root: string | undefined;
  for (const folder of folders) {
    const [first = '', ...rest] = reportPath(folder, root ?? path).split('/');
    // The config in an embedded `eval` folder is that of the plugin around it.
    const isEmbedded = basename(folder) === 'eval' && isFolder(join(folder, 'judge-rubrics'));
    const isSettled = !isEmbedded && hasSettings(diskFiles(folder)) && !yieldsToParent(folder);
    const isMarked = [MARKETPLACE_FILE, MANIFEST_FILE, SKILL_FILE].some((file) => existsSync(join(folder, file)));
    // A plugin needs no manifest. But outside a repository, the folder around `skills/` may hold anything.
    const isBare = COMPONENT_FOLDERS.includes(first) && (root ? inRepository && rest.length === 1 : !isFolder(path));
    if (!(isSettled || isMarked || isBare || first === '.claude')) continue;
    if (root && isSample(`${parentOf(reportPath(folder, root))}/`) && !lists(folder, root)) break;
    root = folder;
    if (isSettled) break;
  }
  return root;
}

/** The folder above `plugin/` reads `plugin/eval/config.json` too, so that file does not shut out its settings. */
const yieldsToParent = (folder: string): boolean =>
  basename(folder) === 'plugin' && !hasOuterSettings(diskFiles(folder)) && hasOuterSettings(diskFiles(dirname(folder)));

/** From the path upwards. They end with its repository, and before the home folder and that folder's `.claude`. */
function foldersInReach(path: string, env: Environment): string[] {
  const home = homeOf(env) ?? homedir();
  const barred = [home, join(home, '.claude')].map(realPath);
  const folders: string[] = [];
  for (let folder = path; basename(folder) !== '' && !barred.includes(realPath(folder)); folder = dirname(folder)) {
    if (isFolder(folder)) folders.push(folder);
    if (isRepository(folder)) break;
  }
  return folders;
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

const isRepository = (folder: string): boolean => existsSync(join(folder, '.git'));

function lists(folder: string, plugin: string): boolean {
  const file = readSource(join(folder, MARKETPLACE_FILE), MARKETPLACE_FILE);
  const parsed = 'problem' in file ? undefined : parseJson(file);
  const entries = parsed && 'data' in parsed ? parsed.data.get('plugins').items() : [];
  return entries.some((entry) => resolve(folder, entry.get('source').string ?? '.') === plugin);
}
