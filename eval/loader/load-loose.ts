// Components that are in no plugin: a project's `.claude/`, and bare skills.
import { childPath, nameOf } from '../source/paths.ts';
import { markdownAt, SKILL_FILE, skillsAt, skillsIn } from './documents.ts';
import { hookSetsIn, hooksOf } from './hooks.ts';
import { mcpServersOf } from './load-plugin.ts';
import type { Document, HookSet, PluginParts } from './model.ts';
import type { ProjectReader } from './project-reader.ts';
import { unloadedInClaudeFolder } from './unloaded/find-unloaded.ts';
import { unloadedInSkills } from './unloaded/skills.ts';

const NOTHING_DECLARED = { folder: '', declaredPaths: [], workflows: [], lspServers: [], monitorLists: [] };

/** `ownsServers` is false when the root's .mcp.json belongs to a plugin. */
export function loadClaudeFolder(reader: ProjectReader, folder: string, ownsServers: boolean): PluginParts {
  const inside = (path: string) => childPath(folder, path);
  const documents = [
    ...skillsIn(reader, inside('skills')),
    ...markdownAt(reader, 'command', inside('commands')),
    ...markdownAt(reader, 'agent', inside('agents')),
    ...markdownAt(reader, 'outputStyle', inside('output-styles')),
    ...markdownAt(reader, 'rule', inside('rules')),
  ];
  const settings = ['settings.json', 'settings.local.json'].flatMap((name) => reader.json(inside(name)) ?? []);
  const hookSets: HookSet[] = [
    ...settings.map((file) => ({ events: file.get('hooks') })).filter(({ events }) => events.exists),
    ...hookSetsIn(documents.filter(({ kind }) => kind !== 'outputStyle' && kind !== 'rule')),
  ];
  const servers = ownsServers ? reader.json('.mcp.json') : undefined;
  return {
    ...NOTHING_DECLARED,
    kind: 'project',
    name: reader.folderName(''),
    documents,
    hookSets,
    hooks: hooksOf(hookSets),
    mcpServers: servers ? mcpServersOf(servers) : [],
    settings,
    unloaded: unloadedInClaudeFolder(reader.tree, folder),
  };
}

/** The root as one skill, or as a folder of skills. */
export const loadBareSkills = (reader: ProjectReader): PluginParts => ({
  ...looseSkills(reader.folderName(''), skillsAt(reader, '')),
  // A SKILL.md that lies deeper is loaded with the rest of the root.
  unloaded: unloadedInSkills(reader.tree, '').filter(({ path }) => nameOf(path) !== SKILL_FILE),
});

/** Skills that no plugin ships. */
export function looseSkills(name: string, documents: readonly Document[]): PluginParts {
  const hookSets = hookSetsIn(documents);
  return {
    ...NOTHING_DECLARED,
    kind: 'skills',
    name,
    documents,
    hookSets,
    hooks: hooksOf(hookSets),
    mcpServers: [],
    settings: [],
    unloaded: [],
  };
}
