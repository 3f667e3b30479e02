import { recordPath } from '../loader/calibration-record.ts';
import { rubricPaths } from '../loader/calibration.ts';
import type { Workspace } from '../loader/workspace.ts';
import { FileTree } from '../source/file-tree.ts';

/** Whether there is any sign of a judge: rubrics, samples, a record or its settings. With one, Tier 2 must run. */
export function hasJudge(workspace: Workspace): boolean {
  const { files, config, rubricsFolder, samplesFolder } = workspace;
  const tree = new FileTree(files);
  const hasSamples = (name: string) =>
    ['good', 'bad'].some((side) => tree.isFolder(`${samplesFolder}/${name}/${side}`));
  return (
    [config.tiers?.tier_2_smoke, config.judge_models, config.judge, config.calibration].some(Boolean) ||
    rubricPaths(tree, rubricsFolder).size > 0 ||
    tree.isFile(recordPath(workspace)) ||
    tree.list(samplesFolder).some(hasSamples)
  );
}
