import { existsSync, statSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import type { Config } from '../core/config.ts';
import { UsageError } from '../core/errors.ts';
import type { Data } from '../source/data.ts';
import { requireJson } from '../source/json.ts';
import { reportPath } from '../source/paths.ts';
import { readSource, requireSource, type SourceFile } from '../source/source-file.ts';
import { checkConfig, isOurConfig } from './config-file.ts';

/** The folder that a run is about, and where skillgate's own files are in it. */
export interface Workspace {
  /** Absolute. */
  readonly root: string;
  readonly config: Config;
  /** The config with positions, when there is a file. */
  readonly configData?: Data;
  /** Relative to the root, with forward slashes. The folders need not exist. */
  readonly rubricsFolder: string;
  readonly samplesFolder: string;
}

/** Where the embedded layout may be: the root is the plugin, or holds it. */
const EMBEDDED = ['eval', 'plugin/eval'];

/** `root` and `configFile` are absolute. */
export function openWorkspace(root: string, configFile?: string): Workspace {
  if (!isFolder(root)) throw new UsageError(`${root} ${existsSync(root) ? 'is not a folder' : 'does not exist'}`);
  const embedded = isFolder(join(root, 'rubrics'))
    ? undefined
    : EMBEDDED.find((folder) => isFolder(join(root, folder, 'judge-rubrics')));
  const file = configFile ? requireSource(configFile, reportPath(root, configFile)) : findConfig(root, embedded);
  const configData = file && requireJson(file);
  return {
    root: resolve(root),
    config: configData ? checkConfig(configData) : {},
    configData,
    rubricsFolder: embedded ? posix.join(embedded, 'judge-rubrics') : 'rubrics',
    samplesFolder: posix.join(embedded ?? '', 'calibration'),
  };
}

function findConfig(root: string, embedded: string | undefined): SourceFile | undefined {
  for (const folder of ['', ...EMBEDDED]) {
    const path = posix.join(folder, 'config.json');
    if (!existsSync(join(root, path))) continue;
    if (folder === embedded) return requireSource(join(root, path), path);
    const file = readSource(join(root, path), path);
    if (!('problem' in file) && isOurConfig(file)) return file;
  }
  return undefined;
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}
