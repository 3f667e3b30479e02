import { UsageError } from '../core/errors.ts';
import type { ScoredFile, ScoreReport } from '../core/judge-reports.ts';
import { failuresOf, type Outcome } from '../judge/outcome.ts';
import type { Rubric } from '../judge/rubric.ts';
import { readWork } from '../loader/calibration-context.ts';
import { RubricShelf } from '../loader/calibration-rubric.ts';
import type { Workspace } from '../loader/workspace.ts';
import { reportPath } from '../source/paths.ts';
import { requireSource } from '../source/source-file.ts';
import { Judging, type JudgingOptions } from './judging.ts';

export interface ScoreOptions extends JudgingOptions {
  /** Absolute. */
  readonly files: readonly string[];
  readonly rubric: string;
}

/** `judge score`: scores each file in one call, and holds it to the rubric's pass threshold and floors. */
export async function scoreFiles(workspace: Workspace, options: ScoreOptions): Promise<ScoreReport> {
  const rubric = new RubricShelf(workspace).require(options.rubric);
  const sources = [...new Set(options.files)].map((file) => {
    const { path, text } = requireSource(file, reportPath(workspace.root, file) || '.');
    const work = readWork(text);
    if ('problem' in work) throw new UsageError(`${path}: ${work.problem}`);
    if (work.text.trim() === '') throw new UsageError(`${path}: the file is empty`);
    return { path, ...work };
  });
  const judging = await Judging.open(workspace, options, 'score');
  const model = judging.modelFor(rubric.name);
  const tasks = sources.map((source) => ({ ...source, rubric, model }));
  await judging.start(tasks, tasks.length > 1 ? { advice: 'give fewer files' } : {});

  const files = (await judging.scoreAll(tasks)).map(([{ path }, outcome]) => grade(path, rubric, outcome));
  const [worst] = ['fail', 'error', 'skipped', 'pass'].flatMap((wanted) =>
    files.filter(({ status }) => status === wanted),
  );
  if (!worst) throw new UsageError('give a file to score');
  return {
    ...judging.report(files.map(({ status }) => status)),
    model,
    rubric: rubric.name,
    scale: rubric.scale,
    threshold: rubric.threshold,
    ...worst,
    files,
  };
}

function grade(file: string, rubric: Rubric, outcome: Outcome): ScoredFile {
  if (outcome.status !== 'scored') return { file, ...outcome, score: null, dimensions: [], failures: [] };
  const dimensions = rubric.dimensions.flatMap((dimension) =>
    outcome.dimensions.filter(({ id }) => id === dimension.id).map((scored) => ({ ...dimension, ...scored })),
  );
  const failures = failuresOf(rubric, outcome);
  return { file, status: failures.length > 0 ? 'fail' : 'pass', score: outcome.score, dimensions, failures };
}
