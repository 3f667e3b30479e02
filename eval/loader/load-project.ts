import { setImmediate } from 'node:timers/promises';
import type { Environment } from '../core/environment.ts';
import { formatCount } from '../core/text.ts';
import { INPUT_LIMITS } from '../source/limits.ts';
import { isFetchedBinary } from './binaries.ts';
import { readBundledJson } from './bundled-json.ts';
import { findCalibration, overridableRubrics } from './calibration-detect.ts';
import { findMisplacedMarketplace } from './discover.ts';
import { loadInstallFacts } from './install-facts.ts';
import { discoverAll } from './load-rest.ts';
import type { Project } from './model.ts';
import { openSearch } from './open-search.ts';
import { loadViews } from './other-hosts/load-views.ts';
import { withInstructions } from './programs/documented-commands.ts';
import { listUntraced, loadPrograms } from './programs/load-programs.ts';
import { Parsers } from './programs/parsers.ts';
import { ProjectReader } from './project-reader.ts';
import { loadInstallGuides, loadReadmes } from './readmes.ts';
import { loadReferences } from './references.ts';
import { isUnfetched } from './submodules.ts';
import type { Workspace } from './workspace.ts';

const PAST_LIMIT = {
  file: '.',
  reason: `some folders were not read: the root has more than ${formatCount(INPUT_LIMITS.files)} files; list the large folders under "ignore" in the config`,
};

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
  const { tree, isGitIgnored, gitProblem } = await openSearch(workspace, env, parsers);
  const reader = new ProjectReader(tree, parsers);
  const { marketplace, marketplaces, plugins: parts, unchecked } = discoverAll(reader);
  const loaded = new Set([
    ...reader.jsonFiles.keys(),
    ...tree.unreadable.keys(),
    ...parts.flatMap(({ documents }) => documents.map(({ file }) => file.path)),
  ]);
  const plugins = parts.map((plugin) => withInstructions(tree, plugin));
  // Started first, so that parsers in other processes work while this one reads on.
  const pendingPrograms = loadPrograms(reader, plugins, env);
  await Promise.race([pendingPrograms, setImmediate()]);
  const validData = new Set(plugins.flatMap((plugin) => readBundledJson(reader, plugin)));
  const calibration = await findCalibration(tree, workspace);
  // Python's answers lead to the files that scripts import, which it can then parse meanwhile.
  await Promise.race([pendingPrograms, setImmediate()]);
  const references = plugins.map((plugin) => loadReferences(tree, plugin));
  const { readmes, unread, skipped: skippedReadmes } = loadReadmes(tree, files, plugins);
  const otherHosts = await loadViews(reader, config, plugins);
  const withPrograms = await pendingPrograms;
  const untraced = withPrograms.flatMap(({ programs }) => listUntraced(programs));
  return {
    config,
    configData,
    marketplace,
    marketplaces,
    misplacedMarketplace: findMisplacedMarketplace(reader),
    unchecked: [...unchecked, ...[...unread, ...untraced].map((each) => ({ ...each, shipped: true as const }))],
    plugins: withPrograms.map((plugin, index) => ({
      ...plugin,
      ...loadInstallFacts(reader, plugin),
      references:
        references[index]?.references.filter(
          ({ target, path }) => target.kind !== 'missing' || !isFetchedBinary(plugin, path),
        ) ?? [],
      deadAnchors: references[index]?.deadAnchors ?? [],
      unloaded: plugin.unloaded.filter(({ path, isChecked }) => isChecked || !loaded.has(path)),
    })),
    rootName: reader.folderName(''),
    readmes,
    installGuides: loadInstallGuides(tree, plugins, readmes),
    otherHosts,
    json: [...reader.jsonFiles.values()],
    validData: [...validData].filter((path) => !reader.jsonFiles.has(path)),
    calibration,
    rubricNames: await overridableRubrics(workspace),
    skipped: [...withPrograms.map(({ programs }) => programs), ...references]
      .flatMap(({ skipped }) => skipped)
      .concat(skippedReadmes, tree.isPastLimit ? PAST_LIMIT : [], gitProblem ? { file: '.', reason: gitProblem } : []),
    isGitIgnored,
    isUnfetched: (path) => isUnfetched(tree, path),
    links: () => tree.links(),
    sources: tree.sources,
    unreadable: [...tree.unreadable.values()],
  };
}
