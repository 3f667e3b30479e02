import { UsageError } from '../core/errors.ts';
import type { ScoreReport } from '../core/judge-reports.ts';
import type { Scored } from '../judge/outcome.ts';
import { failuresOf } from '../judge/rubric-verdict.ts';
import type { Rubric } from '../judge/rubric.ts';
import { RubricShelf } from '../loader/calibration-rubric.ts';
import type { Workspace } from '../loader/workspace.ts';
import { reportPath } from '../source/paths.ts';
import { requireSource } from '../source/source-file.ts';
import { Judging, type JudgingOptions } from './judging.ts';

export interface ScoreOptions extends JudgingOptions {
  /** Absolute. */
  readonly file: string;
  readonly rubric: string;
}

/** `judge score`: scores one file, and holds it to the rubric's pass threshold and floors. */
export async function scoreFile(workspace: Workspace, options: ScoreOptions): Promise<ScoreReport> {
  const rubric = new RubricShelf(workspace).require(options.rubric);
  const { path, text } = requireSource(options.file, reportPath(workspace.root, options.file) || '.');
  if (text.trim() === '') throw new UsageError(`${path}: the file is empty`);
  const judging = await Judging.open(workspace, options, 'score');
  const task = { rubric, text, model: judging.modelFor(rubric.name) };
  await judging.start([task]);

  const outcome = (await judging.scoreAll([task]))[0]?.[1] ?? judging.judge.ledger.skipped;
  const result =
    outcome.status === 'scored' ? grade(rubric, outcome) : { ...outcome, score: null, dimensions: [], failures: [] };
  return {
    ...judging.report([result.status]),
    model: task.model,
    file: path,
    rubric: rubric.name,
    threshold: rubric.threshold,
    ...result,
  };
}

function grade(rubric: Rubric, { score, dimensions: scores }: Scored) {
  const dimensions = rubric.dimensions.flatMap((dimension) =>
    scores.filter(({ id }) => id === dimension.id).map((scored) => ({ ...dimension, ...scored })),
  );
  const failures = failuresOf(rubric, { score, dimensions: scores });
  return { status: failures.length > 0 ? 'fail' : 'pass', score, dimensions, failures } as const;
}
