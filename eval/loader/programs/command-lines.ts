import { PLUGIN_ROOT, PROJECT_DIR, SKILL_DIR, variablesGiven, type Launcher } from '../../core/host/variables.ts';
import type { Data } from '../../source/data.ts';
import { findInlineCommands } from '../../source/scripts/inline-commands.ts';
import { offsetInString } from '../../source/string-value.ts';
import { isSkillOrCommand } from '../documents.ts';
import type { Document, PluginParts } from '../model.ts';
import type { CommandLine } from './model.ts';
import { mounted, USER_PROJECT } from './resolve-path.ts';

/** Every command that the host would start for a plugin. `isProjectRoot` says that the root is the working folder. */
export function commandLinesOf(plugin: PluginParts, isProjectRoot: boolean): CommandLine[] {
  const setting = (launcher: Launcher, shell: boolean, document?: Document, event?: string) => {
    // A bare skill may be on its way into a plugin.
    const inPlugin = plugin.kind !== 'project';
    const given = variablesGiven({ launcher, inPlugin, shell, document: document?.kind, event });
    const root = plugin.kind === 'plugin' ? plugin.folder : plugin.kind === 'project' ? document?.folder : undefined;
    const folders = Object.entries({
      [PLUGIN_ROOT]: root === undefined ? undefined : mounted(root),
      [SKILL_DIR]: document && mounted(document.folder),
      [PROJECT_DIR]: isProjectRoot ? mounted('') : USER_PROJECT,
    }).filter(
      (entry): entry is [string, string] =>
        entry[1] !== undefined && [...given.replaced, ...given.exported].includes(entry[0]),
    );
    return { launcher, given, folders: Object.fromEntries(folders) };
  };

  const declared = (
    launcher: Launcher,
    owner: Data,
    key = 'command',
    document?: Document,
    event?: string,
  ): CommandLine[] => {
    const data = owner.get(key);
    if (!data.string?.trim()) return [];
    const exec = launcher === 'server' || (launcher === 'hook' && Array.isArray(owner.get('args').value));
    const form = exec ? 'exec' : owner.get('shell').value === 'powershell' ? 'powershell' : 'shell';
    const offsetOf = (offset: number) => (exec ? offset : offsetInString(data, offset));
    return [
      { ...setting(launcher, !exec, document, event), form, file: data.file, text: data.string, data, owner, offsetOf },
    ];
  };

  const inline = (document: Document): CommandLine[] =>
    findInlineCommands(document.file, document.frontMatter.bodyStart).map(({ text, offset, inExample }) => ({
      ...setting('inline', true, document),
      form: document.fields.get('shell').value === 'powershell' ? 'powershell' : 'shell',
      file: document.file,
      text,
      inExample,
      offsetOf: (within) => offset + within,
    }));

  return [
    ...plugin.hooks
      .filter(({ handler }) => (handler.get('type').value ?? 'command') === 'command')
      .flatMap(({ handler, document, event }) => declared('hook', handler, 'command', document, event)),
    ...plugin.documents.filter(isSkillOrCommand).flatMap(inline),
    ...[...plugin.mcpServers, ...plugin.lspServers].flatMap((server) => declared('server', server)),
    ...plugin.mcpServers.flatMap((server) => declared('helper', server, 'headersHelper')),
    ...plugin.monitorLists.flatMap((list) => list.items()).flatMap((monitor) => declared('monitor', monitor)),
    ...plugin.settings
      .flatMap((settings) => [
        settings.get('subagentStatusLine'),
        ...(plugin.kind === 'project' ? [settings.get('statusLine')] : []),
      ])
      .flatMap((line) => declared('helper', line)),
  ];
}
