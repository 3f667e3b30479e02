import { readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Environment } from '../../core/environment.ts';
import { realPath } from '../../source/find-program.ts';

const OF_SYSTEM = ['/etc/npmrc', '/etc/pip.conf', '/etc/xdg/pip/pip.conf', '/etc/uv/uv.toml', '/etc/xdg/uv/uv.toml'];
const NAMING = /^(npm_config_(user|global)config|PIP_CONFIG_FILE|UV_CONFIG_FILE|NETRC)$/i;
/** Beside a `bin` of Node or Python. */
const OF_TOOLCHAIN = ['etc/npmrc', 'pip.conf'];
/** Where a version manager keeps one toolchain for each version. */
const VERSIONS = ['versions', 'installs/node', 'installs/nodejs', 'installs/python', 'tools/image/node'];

/**
 * The settings of npm, pip and uv that may lie among the system's files and the toolchains, which a sandbox shows. They
 * can hold a registry's credentials. `path` has the folders of the PATH, and `managers` those of version managers.
 */
export function findSettingsFiles(user: Environment, path: readonly string[], managers: readonly string[]): string[] {
  const versions = managers.flatMap((manager) => VERSIONS.flatMap((name) => foldersIn(join(manager, name))));
  const toolchains = [...path.flatMap((bin) => [dirname(bin), dirname(realPath(bin))]), ...versions];
  const files = [
    ...OF_SYSTEM,
    ...Object.entries(user).flatMap(([name, value]) => (NAMING.test(name) && value ? value : [])),
    ...toolchains.flatMap((folder) => OF_TOOLCHAIN.map((name) => join(folder, name))),
  ];
  return [...new Set(files.filter(isFile).map(realPath))];
}

function foldersIn(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch {
    return [];
  }
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
