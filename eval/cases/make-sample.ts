import { resolve } from 'node:path';
import type { SampleReport } from '../core/cases-report.ts';
import { UsageError } from '../core/errors.ts';
import { isRecord, listIn, recordIn, type JsonObject } from '../core/objects.ts';
import { didYouMean } from '../core/suggest.ts';
import { formatCount, plural, quote } from '../core/text.ts';
import { describeScale } from '../judge/scale.ts';
import { RubricShelf } from '../loader/calibration-rubric.ts';
import { readScore, SampleSaver, type RealOutput } from '../loader/calibration-save.ts';
import type { Workspace } from '../loader/workspace.ts';
import { reportPath } from '../source/paths.ts';
import type { PlanOptions } from './plan.ts';
import { OUTPUT_KEPT } from './run/run-case.ts';
import { DEFAULT_TRACE, readTrace } from './run/trace.ts';
import { resolveSettings } from './settings.ts';

type TraceOptions = Pick<PlanOptions, 'env' | 'cwd' | 'tracePath'>;

export interface SampleOptions extends TraceOptions {
  readonly id: string;
  /** As typed, on the rubric's scale. */
  readonly score: string;
  /** By default, the one that judged the case. */
  readonly rubric?: string;
  /** Which of a repeated case's runs, from 1. */
  readonly run?: number;
}

/** `cases sample`: saves an output from the trace as a calibration sample. */
export function makeSample(workspace: Workspace, options: SampleOptions): SampleReport {
  const { id, run } = options;
  const { path, lines } = openTrace(workspace, options);
  const line = lines.find((each) => each.id === id);
  if (!line) {
    const ids = lines.map((each) => String(each.id));
    throw new UsageError(`${path} has no case ${quote(id)}; ${didYouMean(id, ids) ?? 'run the case first'}`);
  }
  const runs = runsOf(line);
  const chosen = run === undefined ? line : runs[run - 1];
  if (!chosen) throw new UsageError(`${quote(id)} had ${plural(runs.length, 'run')}, so there is no run ${run}`);
  const output = outputOf(id, chosen, path);
  if (output.problem) throw new UsageError(output.problem);

  const name = options.rubric ?? output.rubric;
  if (name === undefined) throw new UsageError(`no named rubric judged ${quote(id)}; give --rubric`);
  const rubric = new RubricShelf(workspace).require(name);
  const score = readScore(options.score, rubric);
  if (score === undefined)
    throw new UsageError(
      `--score must be a number from ${describeScale(rubric.scale)}, but is ${quote(options.score)}`,
    );
  return { verdict: 'pass', rubric: rubric.name, files: new SampleSaver(workspace).save(output, rubric, score) };
}

/** Every run of every case in the trace, for `judge label`. */
export function readOutputs(workspace: Workspace, options: TraceOptions): { path: string; outputs: RealOutput[] } {
  const { path, lines } = openTrace(workspace, options);
  const outputs = lines.flatMap((line) =>
    runsOf(line).map((run, i) => ({ ...outputOf(String(line.id), run, path), ...(run !== line && { run: i + 1 }) })),
  );
  return { path, outputs };
}

function openTrace({ root, config }: Workspace, options: TraceOptions) {
  const { tracePath = DEFAULT_TRACE } = resolveSettings({ tracePath: options.tracePath }, options.env, config.cases);
  const absolute = resolve((options.tracePath && options.cwd) ?? root, tracePath);
  const path = reportPath(root, absolute);
  return { path, lines: [...readTrace(absolute, path, () => {})] };
}

const runsOf = (line: JsonObject): JsonObject[] =>
  isRecord(line.repeats) ? listIn(line.repeats.runs).map(recordIn) : [line];

const textIn = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

function outputOf(id: string, run: JsonObject, path: string): RealOutput {
  const text = textIn(run.output) ?? '';
  const { prompt = run.target === 'echo' ? text : undefined, reference, dimensions } = recordIn(run.judging);
  const problem =
    text === ''
      ? `${path} holds no output of ${quote(id)}; run the case again`
      : text.length >= OUTPUT_KEPT - 1
        ? `the output of ${quote(id)} was cut at ${formatCount(OUTPUT_KEPT)} characters`
        : undefined;
  return {
    id,
    text,
    context: { prompt: textIn(prompt), reference: textIn(reference) },
    rubric: textIn(run.rubric),
    share: typeof run.score === 'number' ? run.score : undefined,
    dimensions: listIn(dimensions)
      .map(recordIn)
      .map(({ id, name, score, reason }) => ({
        id: `${id}`,
        name: `${name}`,
        score: Number(score),
        reason: `${reason}`,
      })),
    problem,
  };
}
