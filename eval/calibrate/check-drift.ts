import type { DriftReport } from '../core/drift-report.ts';
import { UsageError } from '../core/errors.ts';
import type { ScoreStatus } from '../core/judge-run.ts';
import { plural } from '../core/text.ts';
import { readRecord, recordPath, type JudgeRecord } from '../loader/calibration-record.ts';
import type { Workspace } from '../loader/workspace.ts';
import { findChanges, isRubricChanged, matchRecord } from './baseline.ts';
import { describeTrial } from './drift-sample.ts';
import { runGate, type Trial } from './gate.ts';
import { Judging, type JudgingOptions } from './judging.ts';
import { planSamples, shortfalls } from './plan.ts';
import { selectRubrics, type Selection } from './selection.ts';

export interface DriftOptions extends JudgingOptions {
  /** Only these rubrics. */
  readonly rubrics?: readonly string[];
  readonly seed?: number;
  readonly sampleRubrics?: number;
  readonly samplesPerRubric?: number;
  /** The most calls whose median confirms an out-of-band score. 1 takes the first score as it is. */
  readonly confirm?: number;
}

const DEFAULTS = { seed: 42, rubrics: 10, samplesPerRubric: 2, confirm: 5, tolerance: 0.5 };
const MOST_CONFIRMATIONS = 25;

/** Runs Tier 2. */
export const checkDrift = async (workspace: Workspace, options: DriftOptions): Promise<DriftReport> =>
  checkSelection(workspace, selectRubrics(workspace, options.rubrics), readRecord(workspace), options);

/** All of Tier 2 but the reading of files. */
export async function checkSelection(
  workspace: Workspace,
  { groups, warnings }: Selection,
  record: JudgeRecord | undefined,
  options: DriftOptions,
): Promise<DriftReport> {
  const { asked, draw, rules } = settingsOf(workspace, options);
  const baselines = matchRecord(
    record,
    groups.flatMap(({ samples }) => samples),
  );
  const changes = findChanges(record, groups, baselines);
  const plan = planSamples(groups, draw, changes);
  const judging = await Judging.open(workspace, options, 'drift');
  const trials = plan.flatMap(({ rubric, samples }) =>
    samples.map((sample): Trial => ({
      sample,
      task: { rubric, text: sample.file.text, model: judging.modelFor(rubric.name) },
      baseline: baselines.get(sample),
      changed: [
        ...(isRubricChanged(rubric, baselines.get(sample)) ? (['rubric'] as const) : []),
        ...(changes.samples.has(sample) ? (['sample'] as const) : []),
      ],
      replies: [],
    })),
  );
  const unrecorded = record ? trials.filter(({ baseline }) => !baseline).length : 0;
  judging.warn(...warnings, ...shortfalls(groups, plan, asked));
  if (unrecorded > 0)
    judging.warn(`the record lacks ${plural(unrecorded, 'planned sample')}; run: skillgate judge record`);

  const edited = changes.rubrics.size + changes.samples.size > 0;
  await judging.start(
    trials.map(({ task }) => task),
    { advice: `${edited ? 'record what has changed, ' : ''}plan fewer samples` },
  );
  const tests = await runGate(trials, rules, judging);
  const samples = trials.map((trial) => describeTrial(trial, rules, judging.judge.provider));
  const count = (wanted: ScoreStatus) => samples.filter(({ status }) => status === wanted).length;
  return {
    // A test that lacks pairs takes nothing from the verdict; one that was cut short comes with a stop.
    ...judging.report([...samples, ...tests.filter(({ status }) => status === 'fail')].map(({ status }) => status)),
    seed: draw.seed,
    ...rules,
    record: record && recordPath(workspace),
    counts: { pass: count('pass'), fail: count('fail'), error: count('error'), skipped: count('skipped') },
    samples,
    shiftTests: record && judging.live ? tests : [],
  };
}

function settingsOf({ config }: Workspace, options: DriftOptions) {
  for (const name of ['sampleRubrics', 'samplesPerRubric', 'confirm'] as const) {
    const value = options[name] ?? 1;
    if (!Number.isInteger(value) || value < 1) throw new UsageError(`${name} must be a whole number of 1 or more`);
  }
  const { confirm = DEFAULTS.confirm, rubrics: named = [] } = options;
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
    rules: { tolerance: config.calibration?.tolerance ?? DEFAULTS.tolerance, confirm },
  };
}
