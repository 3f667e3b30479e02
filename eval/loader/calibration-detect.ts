import type { FileTree } from '../source/file-tree.ts';
import type { CalibrationSet } from './calibration.ts';
import type { Workspace } from './workspace.ts';

/** The calibration set, when there is one. `rubrics/` and `calibration/` are common names for other things too. */
export async function findCalibration(tree: FileTree, workspace: Workspace): Promise<CalibrationSet | undefined> {
  const { rubricsFolder, samplesFolder } = workspace;
  if (!tree.isFolder(rubricsFolder) && !tree.isFolder(samplesFolder)) return undefined;
  const { loadCalibration, rubricPaths } = await import('./calibration.ts');
  const hasSamples = tree
    .list(samplesFolder)
    .some((name) =>
      ['good', 'bad'].some((side) =>
        tree
          .list(`${samplesFolder}/${name}/${side}`)
          .some((file) => /score[-_ =]?\d/i.test(file) || tree.isFile(`${rubricsFolder}/${name}.md`)),
      ),
    );
  const hasRubric = () =>
    [...rubricPaths(tree, rubricsFolder).values()].some((path) => {
      const text = tree.glance(path)?.text ?? '';
      return /^#+ Dimension \d/m.test(text) && /\bLevel 5\b/.test(text);
    });
  return hasSamples || hasRubric() ? loadCalibration(tree, workspace) : undefined;
}

/** `judge score` and cases can use a rubric that ships with skillgate, so an override may name one of those too. */
export async function overridableRubrics(workspace: Workspace): Promise<string[]> {
  if (Object.keys(workspace.config.judge_models?.overrides ?? {}).length === 0) return [];
  const { RubricShelf } = await import('./calibration-rubric.ts');
  return new RubricShelf(workspace).names;
}
