import { mean } from 'simple-statistics';
import type { DriftReport, ShiftTest } from '../core/drift-report.ts';
import { UsageError } from '../core/errors.ts';
import type { ScoreStatus } from '../core/judge-run.ts';
import { plural } from '../core/text.ts';
import { pointOf, tidy } from '../judge/scale.ts';
import { readRecord, recordPath, type JudgeRecord } from '../loader/calibration-record.ts';
import type { Workspace } from '../loader/workspace.ts';
import { CONFIRMING_CALLS, toleranceOf, warnOfNoise } from './band.ts';
import { acceptCommand, findChanges, isRubricChanged, matchRecord, taskOf } from './baseline.ts';
import { describeTrial } from './drift-sample.ts';
import { runGate } from './gate.ts';
import { Judging, type JudgingOptions } from './judging.ts';
import { isNoisy, measureNoise } from './noise.ts';
import { planSamples, shortfalls } from './plan.ts';
import { LEAST_PAIRS } from './shift-tests.ts';
import { selectRubrics, type Group, type Selection } from './selection.ts';
import type { Trial } from './trial.ts';

export interface DriftOptions extends JudgingOptions {
  /** Only these rubrics. */
  readonly rubrics?: readonly string[];
  readonly seed?: number;
  readonly sampleRubrics?: number;
  readonly samplesPerRubric?: number;
  /** The most calls that confirm an out-of-band score. 1 takes the first score as it is. */
  readonly confirm?: number;
}

const DEFAULTS = { seed: 42, rubrics: 10, samplesPerRubric: 2 };
const MOST_CONFIRMATIONS = 25;

/** Runs Tier 2. */
export const checkDrift = async (workspace: Workspace, options: DriftOptions): Promise<DriftReport> =>
  checkSelection(workspace, selectRubrics(workspace, options.rubrics), readRecord(workspace), options);

/** All of Tier 2 but the reading of files. */
export async function checkSelection(
  workspace: Workspace,
  { groups, warnings }: Pick<Selection, 'groups' | 'warnings'>,
  record: JudgeRecord | undefined,
  options: DriftOptions,
): Promise<DriftReport> {
  const { asked, draw, tolerance } = settingsOf(workspace, options);
  const baselines = matchRecord(
    record,
    groups.flatMap(({ samples }) => samples),
  );
  const changes = findChanges(record, groups, baselines);
  const plan = planSamples(groups, draw, changes);
  const judging = await Judging.open(workspace, options, 'drift');
  const noise = measureNoise(groups, (sample) => baselines.get(sample)?.entry.scores ?? []);
  const trials = plan.flatMap(({ rubric, samples }) =>
    samples.map((sample): Trial => {
      const baseline = baselines.get(sample);
      const changed = [
        ...(isRubricChanged(rubric, baseline) ? (['rubric'] as const) : []),
        ...(changes.samples.has(sample) ? (['sample'] as const) : []),
      ];
      const task = taskOf(rubric, sample, judging.modelFor(rubric.name));
      // A sample that was edited and given a new label is not held to its old score.
      const { label } = baseline?.entry.accepted ?? {};
      const accepted = label !== undefined && (label === sample.label || !changes.samples.has(sample));
      const trial = { sample, task, baseline, changed, accepted, replies: [] };
      return { ...trial, ...rulesFor(trial, noise.byRubric.get(rubric.name), tolerance, options.confirm) };
    }),
  );
  const unrecorded = record ? trials.filter(({ baseline }) => !baseline).length : 0;
  judging.warn(...warnings, ...shortfalls(groups, plan, asked));
  const recordedCalls = Math.min(...trials.flatMap(({ baseline }) => baseline?.entry.scores.length ?? []));
  judging.warn(...warnOfNoise(noise.overall, recordedCalls, tolerance));
  if (unrecorded > 0)
    judging.warn(`the record lacks ${plural(unrecorded, 'planned sample')}; run: ${acceptCommand(options)}`);
  const relabelled = [...baselines].filter(
    ([{ label }, { entry }]) => (entry.accepted?.label ?? label) !== label,
  ).length;
  if (relabelled > 0)
    judging.warn(
      `${plural(relabelled, 'label has', 'labels have')} changed since the judge was measured; run: ${acceptCommand(options)}`,
    );

  const edited = changes.rubrics.size + changes.samples.size > 0;
  await judging.start(
    trials.map(({ task }) => task),
    { advice: `${edited ? 'record what has changed, ' : ''}plan fewer samples` },
  );
  const tests = await runGate(trials, judging);
  const samples = trials.map((trial) => describeTrial(trial, judging.judge.provider));
  const count = (wanted: ScoreStatus) => samples.filter(({ status }) => status === wanted).length;
  return {
    // A test that lacks pairs takes nothing from the verdict; one that was cut short comes with a stop.
    ...judging.report([...samples, ...tests.filter(({ status }) => status === 'fail')].map(({ status }) => status)),
    seed: draw.seed,
    tolerance,
    confirm: Math.max(...trials.map(({ confirm }) => confirm)),
    noise: noise.overall === undefined ? undefined : tidy(noise.overall),
    record: record && recordPath(workspace),
    acceptCommand: acceptCommand(options),
    counts: { pass: count('pass'), fail: count('fail'), error: count('error'), skipped: count('skipped') },
    samples,
    shiftTests: record && judging.live ? tests.map((test) => adviseOn(test, groups, plan)) : [],
  };
}

/** `noise` and `tolerance` are in points of five. */
function rulesFor(
  { sample, task, baseline, changed, accepted }: Omit<Trial, 'band' | 'confirm'>,
  noise: number | undefined,
  tolerance: number,
  confirm: number | undefined,
): Pick<Trial, 'band' | 'confirm'> {
  const point = pointOf(task.rubric.scale);
  const recorded = baseline?.entry.scores ?? [];
  const band = { label: accepted ? tidy(mean([...recorded])) : sample.label, tolerance: tidy(tolerance * point) };
  if (confirm === 1 || !isNoisy(noise, tolerance)) return { band, confirm: confirm ?? CONFIRMING_CALLS.steady };
  return {
    band: { ...band, noise: noise * point, recorded, edited: changed.length > 0 },
    confirm: confirm ?? CONFIRMING_CALLS.noisy,
  };
}

/** Says how to give a test that lacked pairs enough of them. */
function adviseOn(test: ShiftTest, all: readonly Group[], plan: readonly Group[]): ShiftTest {
  const sizeOf = (groups: readonly Group[]) => groups.flatMap(({ samples }) => samples).length;
  // A plan that was large enough lacks pairs for a reason that the report gives elsewhere.
  if (test.p !== null || sizeOf(plan) >= LEAST_PAIRS) return test;
  const step =
    sizeOf(all) >= LEAST_PAIRS
      ? `draw more with --samples-per-rubric ${LEAST_PAIRS}`
      : 'add samples, and accept the judge again';
  return { ...test, reason: `${test.reason}; ${step}` };
}

function settingsOf({ config }: Workspace, options: DriftOptions) {
  for (const name of ['sampleRubrics', 'samplesPerRubric', 'confirm'] as const) {
    const value = options[name] ?? 1;
    if (!Number.isInteger(value) || value < 1) throw new UsageError(`${name} must be a whole number of 1 or more`);
  }
  const { confirm = 1, rubrics: named = [] } = options;
  if (confirm > MOST_CONFIRMATIONS) throw new UsageError(`--confirm is ${confirm}; the limit is ${MOST_CONFIRMATIONS}`);
  const smoke = config.tiers?.tier_2_smoke ?? {};
  const asked = {
    // Every rubric that is named is drawn, unless a count is given beside the names.
    rubrics: options.sampleRubrics ?? (named.length > 0 ? new Set(named).size : smoke.sample_rubrics),
    samplesPerRubric: options.samplesPerRubric ?? smoke.samples_per_rubric,
  };
  return {
    asked,
    draw: {
      seed: options.seed ?? smoke.seed ?? DEFAULTS.seed,
      rubrics: asked.rubrics ?? DEFAULTS.rubrics,
      samplesPerRubric: asked.samplesPerRubric ?? DEFAULTS.samplesPerRubric,
    },
    tolerance: toleranceOf(config),
  };
}
