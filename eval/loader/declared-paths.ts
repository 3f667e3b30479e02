import { isRecord } from '../core/objects.ts';
import type { Data } from '../source/data.ts';
import type { FileTree } from '../source/file-tree.ts';
import { joinPath, parentOf } from '../source/paths.ts';
import type { DeclaredPath, HookSet } from './model.ts';

const PATH_FIELDS = ['skills', 'commands', 'agents', 'outputStyles', 'workflows', 'hooks', 'mcpServers', 'lspServers'];
const EXPERIMENTAL_PATH_FIELDS = ['themes', 'monitors', 'outputStyles'];

/** The fields of a manifest or marketplace entry that declare components, when they are there. */
export const componentFields = (manifest: Data): Data[] =>
  [
    ...[...new Set([...PATH_FIELDS, ...EXPERIMENTAL_PATH_FIELDS])].map((field) => manifest.get(field)),
    ...EXPERIMENTAL_PATH_FIELDS.map((field) => manifest.get('experimental').get(field)),
  ].filter((field) => field.exists);

export function declarePath(tree: FileTree, folder: string, field: string, data: Data): DeclaredPath {
  const written = data.string ?? '';
  const path = /^([a-z]:)?[\\/]/i.test(written) ? '..' : joinPath(folder, written);
  return { field, data, written, path, target: tree.find(path) };
}

/** Hook modules, which are named from their hooks file, and the manifest's type declarations. */
export const codePathsOf = (
  tree: FileTree,
  folder: string,
  manifest: Data | undefined,
  sets: readonly HookSet[],
): DeclaredPath[] => [
  ...declaredPathsOf(tree, folder, manifest ? [manifest.get('types')] : []),
  ...sets.flatMap(({ file }) => (file ? declaredPathsOf(tree, parentOf(file.file.path), [file.get('modules')]) : [])),
];

export const declaredPathsOf = (tree: FileTree, folder: string, fields: readonly Data[]): DeclaredPath[] =>
  fields.flatMap((field) => {
    // Commands may also be a map of names to `{source}` or `{content}`.
    const values =
      field.key === 'commands' && isRecord(field.value)
        ? field.members().map((command) => command.get('source'))
        : field.oneOrMany();
    // An MCP bundle may be a URL.
    return values
      .filter(({ string }) => string !== undefined && !(field.key === 'mcpServers' && /^https?:\/\//.test(string)))
      .map((data) => declarePath(tree, folder, field.key, data));
  });
