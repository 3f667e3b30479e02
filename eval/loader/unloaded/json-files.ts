// The manifest, hooks, servers and settings of a plugin, under a wrong name or in a wrong folder.
import { PLUGIN_SETTINGS } from '../../core/host/names.ts';
import { isRecord, lookUp } from '../../core/objects.ts';
import type { Data } from '../../source/data.ts';
import type { FileTree } from '../../source/file-tree.ts';
import { childPath } from '../../source/paths.ts';
import type { UnloadedFile } from '../model.ts';
import { misplaced } from './clues.ts';

/** Where the host reads each file, and where people put it by mistake. */
const MISTAKEN_PLACES = {
  '.claude-plugin/plugin.json': ['plugin.json', '.claude/plugin.json', 'claude-plugin/plugin.json'],
  'hooks/hooks.json': [
    'hooks.json',
    'hooks/hook.json',
    'hook/hooks.json',
    '.claude-plugin/hooks.json',
    'skills/hooks/hooks.json',
  ],
  '.mcp.json': ['mcp.json', '.claude-plugin/.mcp.json', '.claude-plugin/mcp.json'],
  '.lsp.json': ['lsp.json', '.claude-plugin/.lsp.json', '.claude-plugin/lsp.json'],
  'monitors/monitors.json': ['monitors.json', '.claude-plugin/monitors.json'],
  'settings.json': ['.claude-plugin/settings.json'],
};

const NO_SERVERS = /^\s*\{\s*("mcpServers"\s*:\s*\{\s*\}\s*)?\}\s*$/;

export function misplacedJsonFiles(tree: FileTree, root: string, fields: readonly Data[]): UnloadedFile[] {
  const inside = (path: string) => childPath(root, path);
  const unloaded: UnloadedFile[] = [];
  for (const [right, places] of Object.entries(MISTAKEN_PLACES)) {
    const entry = tree.find(inside(right));
    // With the right file in place, its namesake is probably another tool's.
    if (entry.kind !== 'missing') continue;
    const found = [entry.spelling ?? [], places.map(inside)].flat().filter((path) => tree.isFile(path));
    unloaded.push(...found.map((path) => misplaced(path, inside(right), losesNothing(tree, path, right, fields))));
  }
  const [servers, mistaken] = [inside('.mcp.json'), inside('.claude-plugin/mcp.json')];
  if (tree.isFile(mistaken) && NO_SERVERS.test(tree.peek(servers)?.text ?? ''))
    unloaded.push(misplaced(mistaken, servers));
  return [...unloaded, ...misnamedHookFiles(tree, inside('hooks'), fields)];
}

const FIELD_OF_FILE = { 'hooks/hooks.json': 'hooks', '.mcp.json': 'mcpServers', '.lsp.json': 'lspServers' };

/** Whether the manifest gives the same kind of thing itself, or the host would take nothing from the file anywhere. */
function losesNothing(tree: FileTree, path: string, right: string, fields: readonly Data[]): boolean {
  if (right === 'settings.json') return !PLUGIN_SETTINGS.some((key) => tree.peek(path)?.text.includes(`"${key}"`));
  // A field that names a missing file gives nothing.
  return fields.some(({ key, value }) => key === lookUp(FIELD_OF_FILE, right) && isRecord(value));
}

/** Hooks that were written for a plugin, under another name, where the plugin has no others. */
function misnamedHookFiles(tree: FileTree, folder: string, fields: readonly Data[]): UnloadedFile[] {
  const right = childPath(folder, 'hooks.json');
  if (tree.find(right).kind !== 'missing' || fields.some(({ key }) => key === 'hooks')) return [];
  return tree
    .list(folder)
    .filter(
      (name) => name.endsWith('.json') && !/^hooks?\.json$|example|sample|template|codex|cursor|gemini/i.test(name),
    )
    .map((name) => childPath(folder, name))
    .filter((path) => tree.peek(path)?.text.includes('${CLAUDE_PLUGIN_ROOT}'))
    .map((path) => misplaced(path, right));
}
