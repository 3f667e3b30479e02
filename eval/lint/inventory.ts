import type { LintReport } from '../core/lint-report.ts';
import type { DocumentKind, Plugin, Project } from '../loader/model.ts';
import type { Data } from '../source/data.ts';
import { isWithin } from '../source/paths.ts';
import type { Scope } from './scope.ts';

/** Counts what a run checked. A file that plugins share counts once. */
export function takeInventory(
  { plugins, marketplaces, json, validData, calibration }: Project,
  inScope: Scope,
): Record<string, number> {
  const files = (pick: (plugin: Plugin) => string[]) =>
    new Set(plugins.flatMap(pick).filter((file) => inScope(file))).size;
  const values = (pick: (plugin: Plugin) => readonly Data[]) =>
    new Set(
      plugins
        .flatMap(pick)
        .filter(({ file }) => inScope(file.path))
        .map(({ value }) => value),
    ).size;
  const documents = (wanted: DocumentKind) =>
    files((plugin) => plugin.documents.filter(({ kind }) => kind === wanted).map(({ file }) => file.path));
  const whole = (wanted: Plugin['kind']) =>
    plugins.filter(({ kind, folder, manifest }) => kind === wanted && inScope(manifest?.file.path ?? folder)).length;
  return {
    marketplaces: marketplaces.filter(({ data }) => inScope(data.file.path)).length,
    plugins: whole('plugin'),
    projects: whole('project'),
    skills: documents('skill'),
    commands: documents('command'),
    agents: documents('agent'),
    outputStyles: documents('outputStyle'),
    ruleFiles: documents('rule'),
    hooks: values(({ hooks }) => hooks.map(({ handler }) => handler)),
    mcpServers: values(({ mcpServers }) => mcpServers),
    lspServers: values(({ lspServers }) => lspServers),
    monitors: values(({ monitorLists }) => monitorLists.flatMap((list) => list.items())),
    scripts: files(({ programs }) => programs.scripts.map(({ path }) => path)),
    rubrics: calibration?.rubrics.filter(({ path }) => inScope(path)).length ?? 0,
    samples:
      calibration?.rubrics.flatMap(({ samples }) => samples).filter(({ file }) => inScope(file.path)).length ?? 0,
    jsonFiles: [...json.map(({ file }) => file.path), ...validData].filter((path) => inScope(path)).length,
  };
}

/** Names the marketplace and each plugin that a run checked. */
export function listPlugins(project: Project, inScope: Scope): Pick<LintReport, 'marketplace' | 'plugins'> {
  const marketplace = project.marketplace?.data.get('name')?.string;
  const plugins = project.plugins.flatMap((plugin) => {
    if (plugin.kind !== 'plugin') return [];
    const alone = {
      ...project,
      plugins: [plugin],
      marketplaces: [],
      calibration: undefined,
      json: [],
      validData: project.validData.filter((path) => isWithin(plugin.folder, path)),
    };
    const counts = Object.entries(takeInventory(alone, inScope)).filter(([, count]) => count > 0);
    if (counts.length === 0) return [];
    const version = plugin.manifest?.get('version')?.string ?? plugin.entry?.get('version')?.string;
    const checked = Object.fromEntries(counts.filter(([kind]) => kind !== 'plugins'));
    return { name: plugin.name, ...(version && { version }), folder: plugin.folder || '.', checked };
  });
  return { ...(marketplace && { marketplace }), plugins };
}
