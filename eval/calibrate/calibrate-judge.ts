import type { Agreement, CalibrationReport } from '../core/judge-reports.ts';
import { groupBy } from '../core/lists.ts';
import type { Task } from '../judge/prompt.ts';
import { readRecord, type JudgeRecord, type RecordEntry } from '../loader/calibration-record.ts';
import type { Sample } from '../loader/calibration.ts';
import type { Workspace } from '../loader/workspace.ts';
import { resolveModel, strongerThan } from '../providers/models.ts';
import type { Provider } from '../providers/provider.ts';
import { areOwnLabels } from './acceptance.ts';
import { agreementOf, summarise, type Result } from './agreement.ts';
import { toleranceOf } from './band.ts';
import { freshEntries, setupOf, taskOf, warnOfTemperature } from './baseline.ts';
import { Judging, type JudgingOptions } from './judging.ts';
import { warnOfQuotedSamples } from './quoted-samples.ts';
import { readEntry } from './reading.ts';
import { selectRubrics } from './selection.ts';
import { LEAST_KAPPA } from './verdict-agreement.ts';

export interface CalibrateOptions extends Omit<JudgingOptions, 'model'> {
  readonly rubrics?: readonly string[];
  /** The models to compare. Without any, each rubric gets the one that config gives it. */
  readonly models?: readonly string[];
  /** Score again what the record already has. */
  readonly force?: boolean;
}

type SampleTask = Task & { readonly sample: Sample };

const DEFAULT_THRESHOLD = 0.7;

/** `judge calibrate`: measures how well each model agrees with the labels. It pays only for what the record lacks. */
export async function calibrateJudge(workspace: Workspace, options: CalibrateOptions): Promise<CalibrationReport> {
  const { groups, warnings } = selectRubrics(workspace, options.rubrics);
  const models = [...new Set(options.models?.map(resolveModel))];
  const threshold = workspace.config.calibration?.spearman_threshold ?? DEFAULT_THRESHOLD;
  const tolerance = toleranceOf(workspace.config);
  const record = options.force ? undefined : readRecord(workspace);
  const judging = await Judging.open(workspace, { ...options, model: models[0] }, 'calibrate');
  const tasks = groups.flatMap(({ rubric, samples }) =>
    (models.length > 0 ? models : [judging.modelFor(rubric.name)]).flatMap((model) =>
      samples.map((sample): SampleTask => ({ ...taskOf(rubric, sample, model), sample })),
    ),
  );
  const { provider } = judging.judge;
  const entries = recordedEntries(record, tasks, provider);
  const recorded = new Map([...entries].map(([task, entry]) => [task, readEntry(entry, task.rubric)]));
  const unrecorded = tasks.filter((task) => !recorded.has(task));
  judging.warn(...warnings, ...warnOfQuotedSamples(groups), ...warnOfTemperature(entries.values(), provider));
  if (areOwnLabels([...recorded].map(([task, outcome]) => ({ ...task, outcome }))))
    judging.warn('every label equals its recorded score, which may show only that the judge agrees with itself');
  await judging.start(unrecorded, {
    advice: 'choose rubrics with --rubric, make a record with skillgate judge accept',
  });

  const outcomes = new Map(await judging.scoreAll(unrecorded));
  const results = tasks.map((task): Result => ({
    ...task,
    outcome: (judging.live ? recorded.get(task) : undefined) ?? outcomes.get(task) ?? judging.judge.ledger.skipped,
  }));
  const rubrics = [...groupBy(results, ({ rubric, model }) => `${rubric.name}/${model}`).values()].map((each) =>
    agreementOf(each, threshold, tolerance),
  );
  const summaries = [...groupBy(results, ({ model }) => model).values()].map((own) =>
    summarise(own, tolerance, judging.judge),
  );
  return {
    ...judging.report([
      ...rubrics.map(({ status }) => status),
      ...summaries.flatMap(({ failure }) => (failure ? 'fail' : [])),
    ]),
    threshold,
    leastKappa: LEAST_KAPPA,
    fromRecord: recorded.size,
    rubrics,
    models: summaries,
    overrides: overridesFor(rubrics),
  };
}

function recordedEntries(
  record: JudgeRecord | undefined,
  tasks: readonly SampleTask[],
  provider: Provider,
): Map<SampleTask, RecordEntry> {
  const found = new Map<SampleTask, RecordEntry>();
  for (const own of record ? groupBy(tasks, ({ model }) => model).values() : []) {
    const entries = freshEntries(
      record,
      own.map((task) => ({ sample: task.sample, setup: setupOf(task, provider) })),
    );
    for (const task of own) {
      const entry = entries.get(task.sample);
      if (entry) found.set(task, entry);
    }
  }
  return found;
}

/** For each rubric that failed: a model that passed it in this run, or else a stronger one that is yet to be tried. */
function overridesFor(agreements: readonly Agreement[]): Record<string, string> {
  return Object.fromEntries(
    [...groupBy(agreements, ({ rubric }) => rubric)].flatMap(([rubric, tried]) => {
      if (!tried.some(({ status }) => status === 'fail')) return [];
      const untried = tried
        .map(({ model }) => strongerThan(model))
        .find((model) => model !== undefined && tried.every((each) => each.model !== model));
      return [[rubric, tried.find(({ status }) => status === 'pass')?.model ?? untried ?? '<a stronger model>']];
    }),
  );
}
