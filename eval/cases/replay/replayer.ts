import type { CaseResult, CaseRun } from '../../core/cases-report.ts';
import { messageOf } from '../../core/errors.ts';
import { StartError } from '../../process/run-program.ts';
import { Agent } from '../agent/agent.ts';
import { NoVerdict, type Case, type CaseInput, type Judgement } from '../case.ts';
import { mapOrRefuse } from '../refusal.ts';
import type { CaseJudge } from '../run/case-judge.ts';
import { resultOf, runCase } from '../run/repeats.ts';
import { runOnce } from '../run/run-case.ts';
import { targetNameOf, type Runner } from '../run/runner.ts';
import { compare, pluginHashOf, type Differences } from './compare.ts';
import { Player } from './player.ts';
import { recordingOf, recordingPath, writeRecording, type Recording } from './recording.ts';
import { steadyHash } from './steady.ts';
import { runTake, turnsOf } from './take.ts';
import { toldIn, type Told } from './told.ts';

type AgentCase = Case & { readonly input: CaseInput };

/** A recording, with what was told in its session. */
interface Draft {
  readonly recording: Recording;
  readonly told: readonly Told[];
}

const AGAIN = 'skillgate cases run --target agent --record --stale';

const keyOf = (...[{ text: words, dimensions, scale }, text, context]: Parameters<CaseJudge['score']>): string =>
  steadyHash(
    [
      JSON.stringify([words, dimensions.map(({ id, name, weight }) => [id, name, weight]), scale]),
      text,
      context.prompt,
      context.reference,
      context.actions,
    ].join('\0'),
  );

/** Runs agent cases from their recordings, or live to record them. Other cases run as usual. */
export class Replayer {
  readonly #agent: Agent;
  readonly #recordings: Map<Case, Recording | undefined>;

  /** Throws `UsageError` for a damaged recording. `mode` says which cases are run live and recorded. */
  constructor(
    cases: readonly Case[],
    private readonly runner: Runner,
    private readonly mode: 'none' | 'stale' | 'all',
  ) {
    const own = cases.filter(
      (each) => targetNameOf(each, runner) === runner.targetName && each.input && !each.input.plugin,
    );
    this.#agent = new Agent(runner.context);
    this.#recordings = new Map(mapOrRefuse(own, (each) => [each, recordingOf(this.#root, each.id)]));
  }

  get #root(): string {
    return this.runner.context.workspace.root;
  }

  /** Gives undefined when the run stopped before the case had a result. */
  async run(each: Case): Promise<CaseResult | undefined> {
    if (!each.input || !this.#recordings.has(each)) return runCase(each, this.runner);
    if (this.mode === 'all') return this.#record(each);
    const { run } = (await this.#replay(each, this.#recordings.get(each))) ?? {};
    if (this.mode === 'stale' && run?.recording && run.recording.state !== 'fresh') return this.#record(each);
    return run && { ...resultOf(each, this.runner, run), target: 'replay' };
  }

  close(): Promise<void> {
    return this.#agent.close();
  }

  async #replay(
    each: AgentCase,
    recording: Recording | undefined,
  ): Promise<{ run: CaseRun; told: readonly Told[] } | undefined> {
    const file = recordingPath(each.id);
    if (!recording) {
      const failures = [`it has no recording in ${file}; make one with ${AGAIN}`];
      return {
        run: { status: 'error', failures, durationMs: 0, undecided: true, recording: { file, state: 'missing' } },
        told: [],
      };
    }
    let told: readonly Told[] = [];
    let differences: Differences | undefined;
    let isAbsent = false;
    const target = this.#agent.target(async (request) => {
      const setup = this.#agent.setUpCase(request, recording.rootName);
      const player = new Player(recording, setup);
      const take = await runTake(this.#agent, { ...request, maxCost: undefined }, setup, player, recording).catch(
        (error: unknown) => {
          throw error instanceof StartError ? new NoVerdict(error.message) : error;
        },
      );
      told = toldIn(take, each);
      differences = compare(recording, take, player, told);
      isAbsent = player.unanswered !== undefined;
      return { ...take.output, inputTokens: 0, outputTokens: 0, cost: undefined };
    });
    let lacksVerdict = false;
    const score: CaseJudge['score'] = async (...asked) => {
      const verdict = recording.verdicts?.[keyOf(...asked)];
      if (verdict) return verdict;
      lacksVerdict = true;
      throw new NoVerdict('the recording has no verdict on this output, these calls and this rubric');
    };
    const { maxTurns = recording.settings?.maxTurns } = this.runner.settings;
    const settings = { ...this.runner.settings, maxTurns };
    const run = await runOnce(each, { ...this.runner, settings, target, targetName: 'replay', score });
    return run && { run: conclude(run, file, differences, { lacksVerdict, isAbsent }), told };
  }

  async #record(each: AgentCase): Promise<CaseResult | undefined> {
    let kept: Draft | undefined;
    const result = await runCase(each, this.runner, async () => {
      const { run, draft } = await this.#runLive(each);
      if (run?.status === 'pass') kept ??= draft;
      return run;
    });
    if (result?.status !== 'pass' || !kept) return result;
    const unkept = (why: string): CaseResult => ({
      ...result,
      status: 'error',
      undecided: true,
      failures: [`it passed, but was not recorded: ${why}`],
    });
    // Unconfined, a second session would repeat whatever the first did to the machine.
    const trial = this.runner.sandboxed ? await this.#replay(each, kept.recording) : undefined;
    if (trial && trial.run.status !== 'pass') return unkept(`its replay differs: ${trial.run.failures[0]}`);
    const steady = new Set((trial ?? kept).told.map(({ hash }) => hash));
    const told = Object.fromEntries(
      kept.told.map(({ source, hash, programHash = hash }) => [source, steady.has(hash) ? hash : programHash]),
    );
    try {
      writeRecording(this.#root, each.id, { ...kept.recording, told });
    } catch (error) {
      return unkept(messageOf(error));
    }
    return { ...result, recording: { file: recordingPath(each.id), state: 'written' } };
  }

  async #runLive(each: AgentCase): Promise<{ run?: CaseRun; draft?: Draft }> {
    let draft: Draft | undefined;
    const target = this.#agent.target(async (request) => {
      const model = await this.#agent.relay.open(request.signal);
      const take = await runTake(this.#agent, request, this.#agent.setUpCase(request), model);
      const { allowedTools, maxTurns } = this.runner.settings;
      const settings = (allowedTools ?? maxTurns) === undefined ? undefined : { allowedTools, maxTurns };
      const head = { case: each.id, file: each.suite.file, rootName: take.setup.rootName, settings };
      draft = { recording: { ...head, ...turnsOf(take), pluginHash: pluginHashOf(take) }, told: toldIn(take, each) };
      return take.output;
    });
    let verdicts: Record<string, Judgement> | undefined;
    const { judge } = this.runner;
    const score: Runner['score'] =
      judge &&
      (async (...asked) => {
        const judgement = await judge.score(...asked);
        const { scored } = judgement;
        verdicts = {
          ...verdicts,
          [keyOf(...asked)]: { ...judgement, scored: scored && { score: scored.score, dimensions: scored.dimensions } },
        };
        return judgement;
      });
    const run = await runOnce(each, { ...this.runner, target, score });
    return { run, draft: draft && { ...draft, recording: { ...draft.recording, verdicts } } };
  }
}

/** A failure stands unless the recording no longer shows what the model would do. */
function conclude(
  run: CaseRun,
  file: string,
  differences: Differences | undefined,
  { lacksVerdict, isAbsent }: Record<string, boolean>,
): CaseRun {
  const { broken = [], changed = [], strayed = [], isRedirected } = differences ?? {};
  // With no answer from the recording the session breaks off, and the checks say nothing.
  const failures = [...broken, ...(isAbsent || (lacksVerdict && run.undecided) ? [] : run.failures)];
  const isStale = changed.length > 0 || strayed.length > 0 || lacksVerdict;
  if (!isStale || (failures.length > 0 && !isRedirected)) {
    const status = broken.length > 0 ? 'fail' : run.status;
    return {
      ...run,
      status,
      failures,
      undecided: status === 'error' ? run.undecided : undefined,
      recording: { file, state: 'fresh' },
    };
  }
  const reasons = [
    ...changed.map((source) => `stale: the model is now told something else by ${source}`),
    ...strayed.map((sign) => `stale: ${sign}`),
    ...(lacksVerdict ? ['stale: the judge has not seen this output with these calls and this rubric'] : []),
  ];
  const recording = { file, state: 'stale', changed } as const;
  return {
    ...run,
    status: 'error',
    undecided: true,
    failures: [...reasons, ...failures, `record it again with ${AGAIN}`],
    recording,
  };
}
