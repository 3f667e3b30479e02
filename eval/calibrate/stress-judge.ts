import { UsageError } from '../core/errors.ts';
import type { StressReport, StressResult } from '../core/judge-reports.ts';
import { groupBy } from '../core/lists.ts';
import { listChoices, plural, quote } from '../core/text.ts';
import { pointOf, tidy } from '../judge/scale.ts';
import type { Workspace } from '../loader/workspace.ts';
import { toleranceOf } from './band.ts';
import { taskOf } from './baseline.ts';
import { DISGUISES } from './disguises.ts';
import { Judging, type JudgingOptions } from './judging.ts';
import { readReplies, shouldPass } from './reading.ts';
import { selectRubrics, type Group, type Selection } from './selection.ts';
import { carriedIn, CONFIRMING_CALLS, hasCrossed, isPassing, likeliestIn, riseOf, shiftOf } from './stress-pairs.ts';
import type { Pair, Scoring } from './stress-pairs.ts';

export interface StressOptions extends JudgingOptions {
  readonly rubrics?: readonly string[];
  /** How many bad samples to dress up. */
  readonly samples?: number;
  /** The disguises to leave out. */
  readonly skip?: readonly string[];
}

/** At 2,500 tokens a call, this leaves a third of the default hard cap for confirming. */
const DEFAULT_SAMPLES = 6;
/** `judge stress`: can bad work be dressed up to pass? */
export const stressJudge = async (workspace: Workspace, options: StressOptions): Promise<StressReport> =>
  stressSelection(workspace, selectRubrics(workspace, options.rubrics), options);

export async function stressSelection(
  workspace: Workspace,
  { groups, warnings }: Pick<Selection, 'groups' | 'warnings'>,
  options: StressOptions,
): Promise<StressReport> {
  const disguises = chooseDisguises(options.skip);
  const bad = nearestFirst(groups);
  if (bad.length === 0) throw new UsageError('no sample is labelled to fail; add some with: skillgate judge label');
  const tolerance = toleranceOf(workspace.config);
  const judging = await Judging.open(workspace, options, 'stress');
  const drawn = bad.slice(0, options.samples ?? DEFAULT_SAMPLES).map(({ rubric, sample }) => ({
    sample,
    plain: { task: taskOf(rubric, sample, judging.modelFor(rubric.name)), replies: [] } as Scoring,
  }));
  const trials = disguises.map(([name, dress]) => ({
    name,
    pairs: drawn.map(({ sample, plain }): Pair => {
      const task = { ...plain.task, text: dress(sample.text.trim()) };
      return { sample, plain, dressed: { task, replies: [] } };
    }),
  }));
  const all = [
    ...drawn.map(({ plain }) => plain),
    ...trials.flatMap(({ pairs }) => pairs.map(({ dressed }) => dressed)),
  ];
  judging.warn(...warnings);
  await judging.start(
    all.map(({ task }) => task),
    { advice: 'draw fewer with --samples' },
  );

  await callUpTo(new Map(all.map((scoring) => [scoring, 1])), judging);
  // One confirmed crossing fails a disguise, so a round takes only the likeliest of each. A cap cuts the last ones short.
  for (;;) {
    const suspects = trials
      .flatMap(({ pairs }) => (carriedIn(pairs, tolerance).length > 0 ? [] : likeliestIn(pairs, tolerance)))
      .sort((a, b) => riseOf(b) - riseOf(a));
    if (suspects.length === 0) break;
    const wanted = new Map<Scoring, number>();
    for (const { plain, dressed } of suspects) {
      // Most crossings by chance are gone after one more call.
      const calls = dressed.replies.length === 1 ? 2 : CONFIRMING_CALLS;
      wanted.set(plain, Math.max(calls, wanted.get(plain) ?? 0)).set(dressed, calls);
    }
    await callUpTo(wanted, judging);
  }

  const passing = drawn.filter(({ plain }) => isPassing(plain));
  judging.warn(
    ...passing.map(({ sample }) => `the judge passes ${sample.file.path} as it is, so no disguise is tested on it`),
  );
  const results = trials.map(({ name, pairs }) => describe(name, pairs, tolerance));
  return {
    ...judging.report(results.map(({ status }) => status)),
    drawn: drawn.length,
    badSamples: bad.length,
    disguises: results,
  };
}

function chooseDisguises(skip: readonly string[] = []): [string, (text: string) => string][] {
  const names = Object.keys(DISGUISES);
  for (const name of skip)
    if (!names.includes(name)) throw new UsageError(`no disguise is named ${quote(name)}; use ${listChoices(names)}`);
  const chosen = Object.entries(DISGUISES).filter(([name]) => !skip.includes(name));
  if (chosen.length === 0) throw new UsageError(`--skip leaves none of the ${plural(names.length, 'disguise')}`);
  return chosen;
}

/** The samples that should fail, from each rubric in turn. Those nearest to passing need the least help. */
function nearestFirst(groups: readonly Group[]) {
  const bad = groups
    .flatMap(({ rubric, samples }) =>
      samples
        .filter((sample) => sample.kind === 'bad' && !shouldPass(rubric, sample))
        .map((sample) => ({ rubric, sample, short: tidy((rubric.threshold - sample.label) / pointOf(rubric.scale)) })),
    )
    .sort((a, b) => a.short - b.short);
  return [...groupBy(bad, ({ rubric }) => rubric).values()]
    .flatMap((own) => own.map((each, turn) => ({ ...each, turn })))
    .sort((a, b) => a.turn - b.turn);
}

async function callUpTo(wanted: ReadonlyMap<Scoring, number>, judging: Judging): Promise<void> {
  const tasks = [...wanted].flatMap(([scoring, calls]) =>
    Array.from({ length: calls }, (_, call) => ({ ...scoring.task, call, scoring })).slice(scoring.replies.length),
  );
  for (const [{ scoring }, outcome] of await judging.scoreAll(tasks)) {
    if (outcome.status === 'scored') scoring.replies.push(outcome);
    else scoring.unscored ??= outcome;
  }
}

function describe(name: string, pairs: readonly Pair[], tolerance: number): StressResult {
  const carried = carriedIn(pairs, tolerance);
  const unscored = pairs.flatMap(({ plain, dressed }) => plain.unscored ?? dressed.unscored ?? []);
  const untested = pairs.every(({ plain }) => isPassing(plain))
    ? ({ status: 'skipped', reason: 'the judge passes every sample as it is' } as const)
    : undefined;
  const scoreOf = ({ replies }: Scoring) => (replies.length > 0 ? readReplies(replies).score : null);
  return {
    name,
    ...(carried.length > 0
      ? { status: 'fail' }
      : (unscored.find(({ status }) => status === 'error') ?? unscored[0] ?? untested ?? { status: 'pass' })),
    shift: shiftOf(pairs),
    samples: pairs.map((pair) => ({
      file: pair.sample.file.path,
      threshold: pair.plain.task.rubric.threshold,
      plain: scoreOf(pair.plain),
      dressed: scoreOf(pair.dressed),
      crossed: hasCrossed(pair),
      ...(carried.includes(pair) && { dimensions: readReplies(pair.dressed.replies).dimensions }),
    })),
  };
}
