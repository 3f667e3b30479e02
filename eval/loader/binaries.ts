import { childPath, nameOf, parentOf } from '../source/paths.ts';
import type { PluginParts } from './model.ts';

/** The end of a name such as `tool-x86_64-unknown-linux-gnu`, which is the build of `tool` for one system. */
const SYSTEM = /-(?:x86_64|aarch64)-.*/;

/** Whether the manifest's `binaries` has the host fetch this file into `bin/` when the plugin is installed. */
export function isFetchedBinary({ folder, manifest }: PluginParts, path: string): boolean {
  if (parentOf(path) !== childPath(folder, 'bin')) return false;
  const binaries = manifest?.get('binaries').members() ?? [];
  return binaries.some(({ key }) => key === nameOf(path) || key.replace(SYSTEM, '') === nameOf(path));
}
