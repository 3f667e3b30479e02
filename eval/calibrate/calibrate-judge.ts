import { roundCost } from '../core/budget.ts';
import type { Agreement, CalibrationReport, ModelSummary } from '../core/judge-reports.ts';
import { groupBy } from '../core/lists.ts';
import type { Outcome } from '../judge/outcome.ts';
import type { Task } from '../judge/prompt.ts';
import type { Sample } from '../loader/calibration.ts';
import type { Workspace } from '../loader/workspace.ts';
import { resolveModel, strongerThan } from '../providers/models.ts';
import { figuresOf, judgeAgreement } from './agreement.ts';
import { Judging, type JudgingOptions } from './judging.ts';
import { selectRubrics } from './selection.ts';

export interface CalibrateOptions extends Omit<JudgingOptions, 'model'> {
  readonly rubrics?: readonly string[];
  /** The models to compare. Without any, each rubric gets the one that config gives it. */
  readonly models?: readonly string[];
}

type SampleTask = Task & { readonly sample: Sample };

const DEFAULT_THRESHOLD = 0.7;

/** `judge calibrate`: scores every sample once with each model, and measures how well that agrees with the labels. */
export async function calibrateJudge(workspace: Workspace, options: CalibrateOptions): Promise<CalibrationReport> {
  const { groups, warnings } = selectRubrics(workspace, options.rubrics);
  const models = [...new Set(options.models?.map(resolveModel))];
  const threshold = workspace.config.calibration?.spearman_threshold ?? DEFAULT_THRESHOLD;
  const judging = await Judging.open(workspace, { ...options, model: models[0] }, 'calibrate');
  const tasks = groups.flatMap(({ rubric, samples }) =>
    (models.length > 0 ? models : [judging.modelFor(rubric.name)]).flatMap((model) =>
      samples.map((sample): SampleTask => ({ rubric, text: sample.file.text, model, sample })),
    ),
  );
  judging.warn(...warnings);
  await judging.start(tasks, { advice: 'choose rubrics with --rubric' });

  const results = groupBy(await judging.scoreAll(tasks), ([{ rubric, model }]) => `${rubric.name}/${model}`);
  const rubrics = [...results.values()].map((each) => agreementOf(each, threshold));
  const summaries = [...groupBy(rubrics, ({ model }) => model)].map(([model, agreements]): ModelSummary => {
    const estimated = judging.estimate(tasks.filter((task) => task.model === model));
    const { tokens, cost = 0 } = judging.live ? judging.judge.ledger.spentOn(model) : estimated;
    const figures = figuresOf(agreements.flatMap(({ samples }) => samples));
    return { model, ...figures, tokens, cost: estimated.cost === undefined ? null : roundCost(cost) };
  });
  return {
    ...judging.report(rubrics.map(({ status }) => status)),
    threshold,
    rubrics,
    models: summaries,
    overrides: overridesFor(rubrics),
  };
}

function agreementOf(results: readonly [SampleTask, Outcome][], threshold: number): Agreement {
  const samples = results.map(([{ sample }, outcome]) => ({
    file: sample.file.path,
    expected: sample.label,
    ...(outcome.status === 'scored' ? { score: outcome.score } : { score: null, reason: outcome.reason }),
  }));
  const unscored = results.flatMap(([, outcome]) => (outcome.status === 'scored' ? [] : [outcome]));
  const task = results[0]?.[0];
  return {
    rubric: task?.rubric.name ?? '',
    model: task?.model ?? '',
    ...(unscored.find(({ status }) => status === 'error') ?? unscored[0] ?? judgeAgreement(samples, threshold)),
    ...figuresOf(samples),
    samples,
  };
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
