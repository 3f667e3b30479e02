import { setImmediate } from 'node:timers/promises';
import type { Environment } from '../core/environment.ts';
import { FileTree } from '../source/file-tree.ts';
import { readBundledJson } from './bundled-json.ts';
import { findCalibration, overridableRubrics } from './calibration-detect.ts';
import { discover } from './discover.ts';
import type { Project } from './model.ts';
import { loadPrograms } from './programs/load-programs.ts';
import { Parsers } from './programs/parsers.ts';
import { ProjectReader } from './project-reader.ts';
import { loadReferences } from './references.ts';
import type { Workspace } from './workspace.ts';

/**
 * Builds the located model of a root. A broken plugin never makes it throw: what is wrong is part of the model.
 * Given the `parsers` of the run before, it parses only what changed, and leaves them open.
 */
export async function loadProject(workspace: Workspace, env: Environment, parsers?: Parsers): Promise<Project> {
  if (!parsers) {
    const own = new Parsers(env, workspace.root);
    return loadProject(workspace, env, own).finally(() => own.close());
  }
  const { files, config, configData } = workspace;
  await parsers.startRun();
  const tree = new FileTree(files, { intern: (file) => parsers.intern(file) });
  const reader = new ProjectReader(tree, parsers);
  const { marketplace, plugins } = discover(reader);
  const loaded = new Set([
    ...reader.jsonFiles.keys(),
    ...plugins.flatMap(({ documents }) => documents.map(({ file }) => file.path)),
  ]);
  // Started first, so that parsers in other processes work while this one reads on.
  const pendingPrograms = loadPrograms(reader, plugins, env);
  await Promise.race([pendingPrograms, setImmediate()]);
  for (const plugin of plugins) readBundledJson(reader, plugin);
  const calibration = await findCalibration(tree, workspace);
  const references = plugins.map((plugin) => loadReferences(tree, plugin));
  const withPrograms = await pendingPrograms;
  return {
    config,
    configData,
    marketplace,
    plugins: withPrograms.map((plugin, index) => ({
      ...plugin,
      references: references[index]?.references ?? [],
      strays: plugin.strays.filter(({ path }) => !loaded.has(path)),
    })),
    json: [...reader.jsonFiles.values()],
    calibration,
    rubricNames: await overridableRubrics(workspace),
    skipped: [...withPrograms.map(({ programs }) => programs), ...references].flatMap(({ skipped }) => skipped),
    sources: tree.sources,
    unreadable: [...tree.unreadable.values()],
  };
}
