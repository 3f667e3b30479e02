import { existsSync, statSync } from 'node:fs';
import { posix, resolve } from 'node:path';
import type { Config } from '../core/config.ts';
import { UsageError } from '../core/errors.ts';
import type { Data } from '../source/data.ts';
import { diskFiles, statusOf, type FileSystem } from '../source/file-system.ts';
import { requireJson } from '../source/json.ts';
import { reportPath } from '../source/paths.ts';
import { requireReadable, requireSource, type SourceFile } from '../source/source-file.ts';
import { checkConfig, isOurConfig } from './config-file.ts';

/** The folder that a run is about, and where skillgate's own files are in it. */
export interface Workspace {
  /** Absolute. */
  readonly root: string;
  /** Tier 1 reads the root through this alone. */
  readonly files: FileSystem;
  readonly config: Config;
  /** The config with positions, when there is a file. */
  readonly configData?: Data;
  /** Relative to the root, with forward slashes. The folders need not exist. */
  readonly rubricsFolder: string;
  readonly samplesFolder: string;
}

export const KNOWN_FILE = '.skillgate-known.json';

/** Where the embedded layout may be: the root is the plugin, or holds it. */
const EMBEDDED = ['eval', 'plugin/eval'];

/** `root` and `configFile` are absolute. */
export function openWorkspace(root: string, configFile?: string, files: FileSystem = openDisk(root)): Workspace {
  const embedded = embeddedIn(files);
  const file = configFile ? requireSource(configFile, reportPath(root, configFile)) : findConfig(files, embedded);
  const configData = file && requireJson(file);
  return {
    root: resolve(root),
    files,
    config: configData ? checkConfig(configData) : {},
    configData,
    rubricsFolder: embedded ? posix.join(embedded, 'judge-rubrics') : 'rubrics',
    samplesFolder: posix.join(embedded ?? '', 'calibration'),
  };
}

function embeddedIn(files: FileSystem): string | undefined {
  const isFolder = (path: string) => statusOf(files, path)?.kind === 'folder';
  return isFolder('rubrics') ? undefined : EMBEDDED.find((folder) => isFolder(`${folder}/judge-rubrics`));
}

/** Whether a folder has a config or known findings of its own. */
export const hasSettings = (files: FileSystem): boolean =>
  statusOf(files, KNOWN_FILE) !== undefined || findConfig(files, embeddedIn(files)) !== undefined;

/** Whether a folder has settings besides the config in its `plugin/eval`, which is as much that plugin's. */
export const hasOuterSettings = (files: FileSystem): boolean =>
  statusOf(files, KNOWN_FILE) !== undefined || findConfig(files, undefined)?.path === 'config.json';

function findConfig(files: FileSystem, embedded: string | undefined): SourceFile | undefined {
  for (const folder of ['', ...EMBEDDED]) {
    const path = posix.join(folder, 'config.json');
    if (!statusOf(files, path)) continue;
    const file = files.read(path, path);
    if (folder === embedded) return requireReadable(file);
    if (!('problem' in file) && isOurConfig(file)) return file;
  }
  return undefined;
}

function openDisk(root: string): FileSystem {
  if (!existsSync(root)) throw new UsageError(`${root} does not exist`);
  if (!statSync(root).isDirectory()) throw new UsageError(`${root} is not a folder`);
  return diskFiles(root);
}
