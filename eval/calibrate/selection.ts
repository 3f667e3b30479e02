import { UsageError } from '../core/errors.ts';
import { formatCount, quote } from '../core/text.ts';
import type { Rubric } from '../judge/rubric.ts';
import { describeProblem, RubricShelf, shippedRubrics, unknownRubric } from '../loader/calibration-rubric.ts';
import { loadCalibration, type Sample } from '../loader/calibration.ts';
import type { Workspace } from '../loader/workspace.ts';
import { FileTree } from '../source/file-tree.ts';
import { isPlaceholder } from './scaffold.ts';

export interface Group {
  readonly rubric: Rubric;
  readonly samples: readonly Sample[];
}

/** The part of a calibration set that a run is about. Every group has a sample. */
export interface Selection {
  readonly groups: readonly Group[];
  readonly warnings: readonly string[];
  /** Every sample of the set, selected or not. */
  readonly everySample: readonly Sample[];
}

const PROBLEMS_SHOWN = 20;

/** Loads the named rubrics, or all. Refuses a file that it cannot use, since leaving it out would pass it unchecked. */
export function selectRubrics(workspace: Workspace, names: readonly string[] = []): Selection {
  const { root, rubricsFolder, samplesFolder, config } = workspace;
  const set = loadCalibration(new FileTree(root), workspace);
  const known = set.rubrics.map(({ name }) => name);
  if (known.length === 0)
    throw new UsageError(
      `found no rubrics in ${rubricsFolder}/ under ${root}; only a plugin that is graded by an LLM judge needs them. Start one with: skillgate judge new NAME. These names come with samples: ${shippedRubrics().join(', ')}`,
    );
  const wanted = names.map((name) => name.normalize());
  for (const name of wanted) if (!known.includes(name)) throw unknownRubric(name, known);

  const isWanted = (name: string) => wanted.length === 0 || wanted.includes(name);
  const problems = set.problems.filter(({ rubric }) => isWanted(rubric));
  const chosen = set.rubrics.filter(({ name }) => isWanted(name));
  const empty = chosen.filter(({ samples }) => samples.length === 0).map(({ name }) => name);
  const blocking = problems.filter(
    ({ kind, rubric }) => kind !== 'orphan' && !(kind === 'rubric' && empty.includes(rubric)),
  );
  if (blocking.length > 0) {
    const more = blocking.length - PROBLEMS_SHOWN;
    const lines = blocking.slice(0, PROBLEMS_SHOWN).map(describeProblem);
    throw new UsageError([...lines, ...(more > 0 ? [`and ${formatCount(more)} more`] : [])].join('\n'));
  }

  const shelf = new RubricShelf(workspace);
  const warnings = [
    ...empty.map((name) => `rubric ${quote(name)} has no samples in ${samplesFolder}/${name}/good or bad`),
    ...chosen
      .filter(({ samples }) => samples.some(({ file }) => isPlaceholder(file.text)))
      .map(({ name }) => `rubric ${quote(name)} has samples that still hold the text from skillgate judge new`),
    ...problems.map(({ message }) => message),
    ...Object.keys(config.judge_models?.overrides ?? {})
      .filter((name) => !shelf.names.includes(name.normalize()))
      .map((name) => `judge_models.overrides names ${quote(name)}, which is no rubric`),
  ];
  if (empty.length === chosen.length || (wanted.length > 0 && empty.length > 0))
    throw new UsageError(warnings.join('\n'));
  const groups = chosen.flatMap(({ rubric, samples }) => (rubric && samples.length > 0 ? [{ rubric, samples }] : []));
  return { groups, warnings, everySample: set.rubrics.flatMap(({ samples }) => samples) };
}
