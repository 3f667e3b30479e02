import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { SampleReport } from '../core/cases-report.ts';
import { UsageError } from '../core/errors.ts';
import { hashOf } from '../core/hash.ts';
import { isRecord } from '../core/objects.ts';
import { didYouMean } from '../core/suggest.ts';
import { formatCount, plural, quote } from '../core/text.ts';
import { describeScale, isOnScale, readDecimal } from '../judge/scale.ts';
import { RubricShelf } from '../loader/calibration-rubric.ts';
import { loadCalibration } from '../loader/calibration.ts';
import type { Workspace } from '../loader/workspace.ts';
import { FileTree } from '../source/file-tree.ts';
import { reportPath } from '../source/paths.ts';
import { writeWhole } from '../source/write-whole.ts';
import type { PlanOptions } from './plan.ts';
import { OUTPUT_KEPT } from './run/run-case.ts';
import { DEFAULT_TRACE, readTrace } from './run/trace.ts';
import { resolveSettings } from './settings.ts';

export interface SampleOptions extends Pick<PlanOptions, 'env' | 'cwd' | 'tracePath'> {
  readonly id: string;
  /** As typed, on the rubric's scale. */
  readonly score: string;
  /** By default, the one that judged the case. */
  readonly rubric?: string;
  /** Which of a repeated case's runs, from 1. */
  readonly run?: number;
}

/** `cases sample`: saves an output from the trace as a calibration sample. It never replaces a file. */
export function makeSample(workspace: Workspace, options: SampleOptions): SampleReport {
  const { root, rubricsFolder, samplesFolder } = workspace;
  const { text, judgedBy } = findOutput(workspace, options);
  const name = options.rubric ?? judgedBy;
  if (name === undefined) throw new UsageError(`no named rubric judged ${quote(options.id)}; give --rubric`);
  const rubric = new RubricShelf(workspace).require(name);
  const score = /^\d+([.,]\d+)?$/.test(options.score) ? readDecimal(options.score) : NaN;
  if (!isOnScale(score, rubric.scale))
    throw new UsageError(
      `--score must be a number from ${describeScale(rubric.scale)}, but is ${quote(options.score)}`,
    );

  const own = loadCalibration(new FileTree(root), workspace).rubrics.find((each) => each.name === rubric.name);
  const twin = own?.samples.find(({ file }) => file.text.trim() === text);
  if (twin) throw new UsageError(`${twin.file.path} already holds this output; rename it to change its score`);
  const stem = options.id
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .slice(-60)
    .replace(/^-|-$/g, '');
  const label = Number.isInteger(score) ? score.toFixed(1) : score;
  const folder = `${samplesFolder}/${rubric.name}/${score >= rubric.threshold ? 'good' : 'bad'}`;
  const files = Object.entries({
    // Tier 2 reads only the project's own rubrics.
    ...(!own && { [`${rubricsFolder}/${rubric.name}.md`]: rubric.text }),
    [`${folder}/${stem}-${hashOf(text).slice(0, 6)}.score-${label}.md`]: text,
  });
  for (const [path] of files) if (existsSync(join(root, path))) throw new UsageError(`${path} already exists`);
  for (const [path, content] of files) writeWhole(join(root, path), path, `${content}\n`);
  return { verdict: 'pass', rubric: rubric.name, files: files.map(([path]) => path) };
}

function findOutput({ root, config }: Workspace, options: SampleOptions): { text: string; judgedBy?: string } {
  const { id, run } = options;
  const { tracePath = DEFAULT_TRACE } = resolveSettings({ tracePath: options.tracePath }, options.env, config.cases);
  const absolute = resolve((options.tracePath && options.cwd) ?? root, tracePath);
  const path = reportPath(root, absolute);
  const lines = [...readTrace(absolute, path, () => {})];
  const line = lines.find((each) => each.id === id);
  if (!line) {
    const ids = lines.map((each) => String(each.id));
    throw new UsageError(`${path} has no case ${quote(id)}; ${didYouMean(id, ids) ?? 'run the case first'}`);
  }
  const runs: unknown[] = isRecord(line.repeats) && Array.isArray(line.repeats.runs) ? line.repeats.runs : [line];
  const chosen = run === undefined ? line : runs[run - 1];
  if (!isRecord(chosen))
    throw new UsageError(`${quote(id)} had ${plural(runs.length, 'run')}, so there is no run ${run}`);
  const { output, rubric } = chosen;
  if (typeof output !== 'string' || output === '')
    throw new UsageError(`${path} holds no output of ${quote(id)}; run the case again`);
  if (output.length >= OUTPUT_KEPT - 1)
    throw new UsageError(`the output of ${quote(id)} was cut at ${formatCount(OUTPUT_KEPT)} characters`);
  return { text: output, judgedBy: typeof rubric === 'string' ? rubric : undefined };
}
