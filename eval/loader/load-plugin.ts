import { MANIFEST_FILE } from '../core/host/files.ts';
import { isRecord } from '../core/objects.ts';
import type { Data } from '../source/data.ts';
import { childPath, isWithin, parentOf } from '../source/paths.ts';
import { codePathsOf, componentFields, declaredPathsOf } from './declared-paths.ts';
import { isSkillOrCommand, markdownAt, SKILL_FILE, skillsAt, workflowsAt } from './documents.ts';
import { hookSetsIn, hooksOf } from './hooks.ts';
import type { Document, DocumentKind, HookSet, PluginParts } from './model.ts';
import type { ProjectReader } from './project-reader.ts';
import { unloadedInPlugin } from './unloaded/find-unloaded.ts';

/** In .mcp.json the `mcpServers` wrapper is optional. */
export const mcpServersOf = (file: Data): Data[] =>
  (file.get('mcpServers').exists ? file.get('mcpServers') : file).members();

const uniqueByFile = (documents: Document[]): Document[] => [
  ...new Map(documents.map((document) => [`${document.kind} ${document.file.path}`, document])).values(),
];

/** Builds what the host would load from a plugin's folder, with its marketplace entry if it has one. */
export function loadPlugin(reader: ProjectReader, folder: string, entry?: Data): PluginParts {
  const { tree } = reader;
  const inside = (path: string) => childPath(folder, path);
  const manifest = reader.json(inside(MANIFEST_FILE));
  const fields = [manifest, entry].flatMap((data) => (data ? componentFields(data) : []));
  const declaredPaths = declaredPathsOf(tree, folder, fields);

  const declarations = (name: string) => fields.filter(({ key }) => key === name);
  const pathsOf = (name: string) =>
    declaredPaths.filter(({ field, path }) => field === name && isWithin(folder, path)).map(({ path }) => path);
  const inline = (name: string) =>
    declarations(name)
      .flatMap((field) => field.oneOrMany())
      .filter(({ value }) => isRecord(value));
  const jsonAt = (paths: readonly string[]) =>
    [...new Set(paths)].flatMap((path) =>
      tree.isFolder(path) || /\.(mcpb|dxt)$/.test(path) ? [] : (reader.json(path) ?? []),
    );
  const addedTo = (name: string, standard: string) => jsonAt([inside(standard), ...pathsOf(name)]);
  // What an entry declares only adds, but for the skills of an entry whose source is the whole marketplace.
  const listsAllSkills = entry?.get('skills').exists === true && folder === parentOf(parentOf(entry.file.path));
  const replacers = fields.filter(({ file, key }) => file === manifest?.file || (key === 'skills' && listsAllSkills));
  const replacing = (name: string, standard: string) => [
    ...(replacers.some(({ key }) => key === name) ? [] : [inside(standard)]),
    ...pathsOf(name),
  ];
  const markdown = (kind: DocumentKind, paths: readonly string[]) =>
    paths.flatMap((path) => markdownAt(reader, kind, path));

  const standardSkills = () =>
    tree.find(inside('skills')).kind === 'missing' && declarations('skills').length === 0
      ? reader.document('skill', inside(SKILL_FILE))
      : skillsAt(reader, inside('skills'));
  const documents = uniqueByFile([
    ...(listsAllSkills ? [] : standardSkills()),
    ...pathsOf('skills').flatMap((path) => skillsAt(reader, path)),
    ...markdown('command', replacing('commands', 'commands')),
    ...markdown('agent', replacing('agents', 'agents')),
    ...markdown('outputStyle', replacing('outputStyles', 'output-styles')),
    ...markdown('rule', [inside('rules')]),
  ]);
  const hookSets: HookSet[] = [
    ...addedTo('hooks', 'hooks/hooks.json').map((file) => ({ file, events: file.get('hooks') })),
    ...inline('hooks').map((events) => ({ events })),
    ...hookSetsIn(documents.filter(isSkillOrCommand)),
  ];
  const servers = [
    ...addedTo('mcpServers', '.mcp.json').flatMap(mcpServersOf),
    ...inline('mcpServers').flatMap((field) => field.members()),
  ];
  const lastNamed = new Map(servers.map((server) => [server.key, server]));
  return {
    kind: 'plugin',
    name: manifest?.get('name').string ?? entry?.get('name').string ?? reader.folderName(folder),
    folder,
    manifest,
    entry,
    declaredPaths: [...declaredPaths, ...codePathsOf(tree, folder, manifest, hookSets)],
    documents,
    workflows: replacing('workflows', 'workflows').flatMap((path) => workflowsAt(reader, path)),
    hookSets,
    hooks: hooksOf(hookSets),
    mcpServers: servers.filter((server) => lastNamed.get(server.key) === server),
    replacedServers: servers.filter((server) => lastNamed.get(server.key) !== server),
    lspServers: [...addedTo('lspServers', '.lsp.json'), ...inline('lspServers')].flatMap((file) => file.members()),
    monitorLists: [
      ...jsonAt(replacing('monitors', 'monitors/monitors.json')),
      ...declarations('monitors').filter(({ value }) => Array.isArray(value)),
    ],
    settings: [...jsonAt([inside('settings.json')]), ...(manifest?.get('settings').oneOrMany() ?? [])],
    unloaded: unloadedInPlugin(tree, folder, replacers, declarations('skills').length > 0),
  };
}
