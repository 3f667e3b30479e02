import { hashOf } from '../core/hash.ts';
import { parseJson } from '../source/json.ts';
import { INPUT_LIMITS } from '../source/limits.ts';
import { nameOf } from '../source/paths.ts';
import type { PluginParts } from './model.ts';
import type { ProjectReader } from './project-reader.ts';

/** Folders whose files may be broken or partial on purpose, or are not the plugin's. */
const EXEMPT_FOLDER = /^(\.|_*(tests?|fixtures?|testdata|templates?|examples?|vendor|dist|build)_*$)/i;
/** Their own tools allow comments, or they are generated, or their names say that they are not whole. */
const EXEMPT_FILE =
  /^([tj]sconfig|\.|deno|biome|devcontainer|wrangler|turbo|package-lock|npm-shrinkwrap)|template|example|(^|[._-])(invalid|malformed|broken)\.json$/i;

/**
 * Parses the JSON files that a plugin ships for its own use. A project's are only those in its skills.
 * Gives the paths of the valid data files.
 */
export function readBundledJson(reader: ProjectReader, plugin: PluginParts): string[] {
  const folders =
    plugin.kind === 'plugin'
      ? [plugin.folder]
      : plugin.documents.filter(({ kind }) => kind === 'skill').map(({ folder }) => folder);
  const paths = folders.flatMap((folder) => reader.tree.walk(folder, (name) => !EXEMPT_FOLDER.test(name)));
  for (const path of paths) if (path.endsWith('.schema.json')) reader.json(path, 'schema');
  return paths.filter(
    (path) => /(?<!\.schema)\.json$/.test(path) && !EXEMPT_FILE.test(nameOf(path)) && checkData(reader, path),
  );
}

/** Data can be large. Only a broken file joins the model, and only a small one's text is kept. */
function checkData(reader: ProjectReader, path: string): boolean {
  const { tree, parsers, jsonFiles } = reader;
  if (jsonFiles.has(path)) return false;
  const small = tree.peek(path, INPUT_LIMITS.fileBytes);
  const file = small ?? tree.glance(path, INPUT_LIMITS.dataBytes);
  if (file && parsers.keep(`data ${path}`, small ?? hashOf(file.text), () => 'data' in parseJson(file))) return true;
  reader.json(path, 'data', INPUT_LIMITS.dataBytes);
  return false;
}
