import { INPUT_LIMITS } from '../source/limits.ts';
import { nameOf } from '../source/paths.ts';
import type { PluginParts } from './model.ts';
import type { ProjectReader } from './project-reader.ts';

/** Folders whose files may be broken or partial on purpose, or are not the plugin's. */
const EXEMPT_FOLDER = /^(\.|_*(tests?|fixtures?|testdata|templates?|examples?|vendor|dist|build)_*$)/i;
/** Their own tools allow comments, or they are generated. */
const EXEMPT_FILE =
  /^([tj]sconfig|\.|deno|biome|devcontainer|wrangler|turbo|package-lock|npm-shrinkwrap)|template|example/i;

/** Parses the JSON files that a plugin ships for its own use. A project's are only those in its skills. */
export function readBundledJson(reader: ProjectReader, plugin: PluginParts): void {
  const folders =
    plugin.kind === 'plugin'
      ? [plugin.folder]
      : plugin.documents.filter(({ kind }) => kind === 'skill').map(({ folder }) => folder);
  for (const path of folders.flatMap((folder) => reader.tree.walk(folder, (name) => !EXEMPT_FOLDER.test(name)))) {
    if (path.endsWith('.schema.json')) reader.json(path, 'schema');
    else if (path.endsWith('.json') && !EXEMPT_FILE.test(nameOf(path)))
      reader.json(path, 'data', INPUT_LIMITS.dataBytes);
  }
}
