import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { UsageError } from '../core/errors.ts';
import { Halt } from '../core/halt.ts';
import type { ProbedPlugin, ProbeSkip } from '../core/probe-report.ts';
import {
  placeOfPlugin,
  placeOfTrial,
  type Evidence,
  type HookTrial,
  type Trial,
} from '../lint/rules/probe/evidence.ts';
import { probeRules } from '../lint/rules/probe/index.ts';
import { runStageRules, type Stage, type StageContext, type StageResult } from '../lint/stage.ts';
import type { Plugin } from '../loader/model.ts';
import { isOwnedVariable } from '../sandbox/environment.ts';
import { choosePolicy } from '../sandbox/policy.ts';
import { topOf } from '../source/location.ts';
import { probePlugin, type Limits, type PlacedSkip, type PluginResult } from './probe-plugin.ts';
import { countSkillRuns } from './try-skills.ts';

export interface ProbeOptions {
  /** False runs the plugin's code unconfined. */
  readonly sandbox?: boolean;
  /** Lets that code fetch packages. */
  readonly online?: boolean;
  /** Asked for when the plugin's code is about to run. Aborting it ends that code, and the report has what is done. */
  readonly catchInterrupt?: () => AbortSignal | undefined;
  readonly onProgress?: (done: number, total: number) => void;
}

const WAIT_SECONDS = 30;
/** A plugin's first runs, its guards, up to four conditions, and the rest. */
const STEPS = 7;

export const probeStage = (options: ProbeOptions): Stage => ({
  name: 'probe',
  run: async (context) => resultOf(await probeAll(context, options), context, options.sandbox ?? true),
});

async function probeAll(context: StageContext, options: ProbeOptions): Promise<PluginResult[]> {
  const { sandbox, online, catchInterrupt, onProgress } = options;
  const { plugins, config } = context.project;
  const policy = await choosePolicy(context.workspace.root, { env: context.env, sandbox, online });
  const halt = new Halt<'crashed'>(catchInterrupt?.());
  const processors = availableParallelism();
  const limits: Omit<Limits, 'onStep'> = {
    policy: { ...policy, signal: halt.signal },
    signal: halt.signal,
    seconds: config.plugin_probe?.wait_seconds ?? WAIT_SECONDS,
    inTurn: pLimit(Math.max(4, processors)),
  };
  let done = 0;
  const probe = async (plugin: Plugin): Promise<PluginResult> => {
    let left = STEPS;
    const advance = (steps: number) => {
      left -= steps;
      onProgress?.((done += steps), STEPS * plugins.length);
    };
    try {
      advance(0);
      return await probePlugin(plugin, context, { ...limits, onStep: () => advance(1) });
    } catch (error) {
      if (!halt.stopped && !(error instanceof UsageError)) throw error;
      const reason = error instanceof UsageError ? error.message : 'the probe was interrupted';
      const place = placeOfPlugin(plugin);
      const at = halt.stopped && !context.inScope(place.file, place.line) ? topOf('') : place;
      return { skips: [{ kind: 'unfinished', reason: `${plugin.name}: ${reason}`, at }] };
    } finally {
      advance(left);
    }
  };
  try {
    return await pLimit(Math.min(4, processors)).map(plugins, probe);
  } finally {
    // After a bug of ours, this ends what still runs.
    halt.stop('crashed');
    halt.close();
  }
}

function resultOf(
  results: readonly PluginResult[],
  { project, inScope }: StageContext,
  sandboxed: boolean,
): StageResult {
  const evidence = results.flatMap((result) => result.evidence ?? []);
  const count = (trials: readonly Trial[]) => trials.filter(({ skip }) => !skip).length;
  const hookModules = evidence.filter(({ module }) => module && !module.skip).length;
  const checked = {
    hooks: count(evidence.flatMap(({ hooks }) => hooks)),
    ...(hookModules > 0 && { hookModules }),
    mcpServers: count(evidence.flatMap(({ servers }) => servers)),
    ...countSkillRuns(evidence),
    hostLoads: evidence.filter(({ host }) => host).length,
  };
  const skips: PlacedSkip[] = results.flatMap((result) => result.skips);
  // With plugins and no evidence, the run was narrowed to none of them.
  const isAsked = evidence.length > 0 || project.plugins.length === 0;
  if (isAsked && skips.length === 0 && Object.values(checked).every((total) => total === 0)) {
    skips.push({ kind: 'other', reason: 'there is no hook or server to run, and no plugin to load', at: topOf('') });
  }
  const acceptable: readonly string[] = project.config.plugin_probe?.accept_skipped ?? [];
  const skipped = skips
    .filter(({ at }) => at.file === '.' || inScope(at.file, at.line))
    .map(({ at: { file, line }, kind, reason }): ProbeSkip => {
      return { file, line, kind, reason, accepted: acceptable.includes(kind) };
    });
  const hostVersion = evidence.find(({ host }) => host)?.host?.version;
  const ignoredVariables = Object.keys(project.config.plugin_probe?.env ?? {}).filter(isOwnedVariable);
  return {
    findings: runStageRules(probeRules, evidence, project),
    skipped: skipped.filter(({ accepted }) => !accepted),
    isPartial: skipped.length > 0,
    report: (shared) => ({
      probe: {
        ...shared,
        sandboxed,
        checked,
        skipped,
        plugins: evidence.map(describe),
        ...(hostVersion && { hostVersion }),
        ...(ignoredVariables.length > 0 && { ignoredVariables }),
      },
    }),
  };
}

function describe({ plugin, context, hooks, servers, module }: Evidence): ProbedPlugin {
  const partOf = (trial: Trial) => {
    const { file, line } = placeOfTrial(trial);
    const left = [...new Set(trial.runs.flatMap((run) => run.left))];
    return { file, line, milliseconds: Math.round(trial.milliseconds), ...(left.length > 0 && { left }) };
  };
  const gridOf = ({ guard }: HookTrial) =>
    guard?.decisions.some(({ isHeld }) => isHeld) && {
      dangerousCalls: guard.decisions.map(({ stock, decision }) => ({ call: stock.label, decision })),
    };
  return {
    name: plugin.name,
    context,
    hooks: hooks.flatMap((trial) =>
      trial.milliseconds > 0 ? { event: trial.hook.event, ...partOf(trial), ...gridOf(trial) } : [],
    ),
    ...(module?.events.length && { module: { events: module.events, ...partOf({ ...module, runs: [] }) } }),
    servers: servers.flatMap((trial) =>
      trial.tools ? { name: trial.data.key, tools: trial.tools, ...partOf(trial) } : [],
    ),
  };
}
