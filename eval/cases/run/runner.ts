import { resolve } from 'node:path';
import { Budget, roundCost } from '../../core/budget.ts';
import type { CasesStop } from '../../core/cases-report.ts';
import type { Environment } from '../../core/environment.ts';
import { UsageError } from '../../core/errors.ts';
import type { Halt } from '../../core/halt.ts';
import { formatCount, quote } from '../../core/text.ts';
import type { JudgeOptions } from '../../judge/open-judge.ts';
import type { Workspace } from '../../loader/workspace.ts';
import type { Policy } from '../../sandbox/policy.ts';
import { placeOf, type Case, type CaseInput, type Limits, type Need } from '../case.ts';
import type { Plan, PlanOptions } from '../plan.ts';
import { mapOrRefuse } from '../refusal.ts';
import { hideKeys, type Hide } from '../secrets.ts';
import { targetSetUpBy, type Settings } from '../settings.ts';
import { findTarget } from '../targets/registry.ts';
import type { Target, TargetContext } from '../targets/target.ts';
import type { CaseJudge } from './case-judge.ts';

const DEFAULT_TOTAL_TOKENS = 200_000;

export interface RunnerOptions extends Pick<PlanOptions, 'env' | 'cwd'>, Pick<JudgeOptions, 'provider' | 'model'> {
  /** For the agent target, in place of the plugins under the root. */
  readonly pluginDirs?: readonly string[];
  /** False runs the plugin's code unconfined. */
  readonly sandbox?: boolean;
  /** Lets that code fetch packages. */
  readonly online?: boolean;
  /** Plan, and run nothing. */
  readonly dryRun?: boolean;
  /** Keep the model's turns of each agent case that passes. */
  readonly record?: boolean;
  /** With `record`, replay each case first, and run it live only when its recording is stale or missing. */
  readonly stale?: boolean;
}

/** What the cases of one run share. */
export interface Runner {
  readonly target: Target;
  readonly targetName: string;
  /** Where the cases for the installed plugin go, when the run has any. */
  readonly plugin?: Target;
  /** Absent when the run starts none of the plugin's code. */
  readonly sandboxed?: boolean;
  readonly settings: Settings;
  readonly budget: Budget;
  readonly judge?: CaseJudge;
  /** The judge's, or a recording's. */
  readonly score?: CaseJudge['score'];
  readonly context: TargetContext;
  readonly env: Environment;
  readonly hide: Hide;
  /** Aborts when the run stops. */
  readonly signal: AbortSignal;
  warn(message: string): void;
  /** Hears that a target's usage has passed a cap. */
  onBreach(): void;
}

export function targetNameOf(each: Case, { targetName }: Pick<Runner, 'targetName'>): string {
  if (each.selection) return 'document';
  const [first, second] = each.input.plugin?.steps ?? [];
  if (first) return first.action.kind === 'event' && !second ? 'hooks' : 'plugin';
  return each.input.recorded !== undefined && ['echo', 'replay'].includes(targetName) ? 'recorded' : targetName;
}

export const targetOf = (input: CaseInput | undefined, { target, plugin }: Pick<Runner, 'target' | 'plugin'>): Target =>
  (input?.plugin && plugin) ?? target;

const DEFAULT_LIMITS: Limits = { maxOutputTokens: 512, maxTurns: 4, timeoutSeconds: 30, repeat: 1, minCaseRate: 1 };

/** A case's own limit beats the run's, which beats its file's, and then the target's default. */
export function limitsOf(input: CaseInput | undefined, runner: Runner): Limits {
  const { settings } = runner;
  const target = targetOf(input, runner);
  const limit = (name: keyof Limits) =>
    input?.[name] ?? settings[name] ?? input?.defaults?.[name] ?? target.limits?.[name] ?? DEFAULT_LIMITS[name];
  return {
    maxOutputTokens: limit('maxOutputTokens'),
    maxTurns: limit('maxTurns'),
    timeoutSeconds: limit('timeoutSeconds'),
    repeat: limit('repeat'),
    minCaseRate: limit('minCaseRate'),
  };
}

/** Opens the target and the judge, and refuses the cases that the target cannot serve. */
export async function openRunner(
  workspace: Workspace,
  plan: Plan,
  options: RunnerOptions,
  halt: Halt<CasesStop>,
): Promise<Runner> {
  const { settings, cases } = plan;
  const { env, provider, model, cwd = workspace.root } = options;
  const { signal } = halt;
  const warn = (message: string) => void (plan.warnings.includes(message) || plan.warnings.push(message));
  const hide = hideKeys(env);
  const budget = new Budget({ hard: settings.maxTotalTokens ?? DEFAULT_TOTAL_TOKENS, cost: settings.maxCost });

  const targetName = settings.target ?? 'echo';
  if (options.record && targetName !== 'agent') throw new UsageError('--record needs --target agent');
  if (options.stale && !options.record) throw new UsageError('--stale needs --record');
  const onlyPlugin = cases.every(isForPlugin);
  // Echo would stand in for the service without a word, and could pass.
  const meant = targetSetUpBy(settings);
  if (settings.target === undefined && meant && !onlyPlugin)
    throw new UsageError(
      `the ${meant} target is set up, but no target is named; add --target ${meant} or --target echo`,
    );
  const pluginFolders = options.pluginDirs?.map((folder) => resolve(cwd, folder));
  let chosen: Promise<Policy> | undefined;
  const policy = () =>
    (chosen ??= import('../../sandbox/policy.ts').then(({ choosePolicy }) => choosePolicy(workspace.root, options)));
  const context = { workspace, settings, env, pluginFolders, hide, policy, warn };
  const openTarget = await findTarget(targetName);
  const plugin = cases.some(isForPlugin)
    ? await (await import('../plugin/plugin-target.ts')).openPluginTarget(cases, context)
    : undefined;
  const target = (onlyPlugin && plugin) || openTarget(context);
  // One line is enough for a file whose every case needs the agent.
  const refused = new Set<unknown>();
  mapOrRefuse(cases, (each) => {
    if (isForPlugin(each)) return;
    if (target.ownFields !== 'all')
      requireOnlyFields(target.ownFields ?? [], each, targetNameOf(each, { targetName }), warn);
    const lacking = needsOf(each).find((need) => FROM_TARGET[need] && !target.offers?.includes(need));
    if (!lacking || refused.has(each.suite)) return;
    if (each.suite.format === 'skill-evals') refused.add(each.suite);
    const advice = `use --target agent${lacking === 'tools' ? '' : ' or --target command'}, or leave the case out`;
    const problem = `needs ${FROM_TARGET[lacking]}, which ${targetName} lacks`;
    throw new UsageError(`${placeOf(each)}: ${quote(each.id)} ${problem}; ${advice}`);
  });

  const isForTarget = (each: Case) => targetNameOf(each, { targetName }) === targetName;
  const runsPlugin = !options.dryRun && (plugin?.runsPlugin || (target.runsPlugin && cases.some(isForTarget)));
  const sandboxed = runsPlugin ? (await policy()).confinement !== undefined : undefined;

  const onCap = (message: string) => halt.stop({ cause: 'cap', message });
  const judgeOptions = { env, provider, model, signal, warn, onCap };
  const judge = cases.some((each) => needsOf(each).includes('judge') && targetNameOf(each, { targetName }) !== 'replay')
    ? await (await import('./case-judge.ts')).openCaseJudge(workspace.config, judgeOptions, budget)
    : undefined;
  const onBreach = () => onCap(describeBreach(budget));
  return {
    target,
    targetName: onlyPlugin ? pluginTargetName(cases) : targetName,
    plugin,
    sandboxed,
    settings,
    budget,
    judge,
    score: judge?.score,
    context,
    env,
    hide,
    signal,
    warn,
    onBreach,
  };
}

/** A key that nothing reads, such as `setup`, would let a case pass without what its author meant it to do. */
function requireOnlyFields(read: readonly string[], each: Case, targetName: string, warn: Runner['warn']): void {
  const key = Object.keys(each.input?.own ?? {}).find((name) => !read.includes(name));
  // A recorded reply came from the user's own code, and echo is a rehearsal for it.
  if (key === undefined || targetName === 'recorded') return;
  const problem = `the ${targetName} target does not read the key ${quote(key)}`;
  if (targetName === 'echo') return warn(`${each.suite.file}: ${problem}; only http and command are given it`);
  throw new UsageError(`${placeOf(each)}: ${problem}; remove it, or move a note to "description"`);
}

const isForPlugin = (each: Case): boolean => each.input?.plugin !== undefined;

const pluginTargetName = (cases: readonly Case[]): string =>
  cases.every((each) => targetNameOf(each, { targetName: '' }) === 'hooks') ? 'hooks' : 'plugin';

const FROM_TARGET: Partial<Record<Need, string>> = { folder: 'a folder', exit: 'an exit status', tools: 'tool calls' };

const needsOf = (each: Case): Need[] => [
  ...each.checks.flatMap(({ needs }) => needs ?? []),
  ...(each.input?.files || each.suite.format === 'skill-evals' ? (['folder'] as const) : []),
];

const describeBreach = ({ used, cost, caps }: Budget): string =>
  used > caps.hard
    ? `budget abort: the run used ${formatCount(used)} tokens; the cap is ${formatCount(caps.hard)} (--max-total-tokens)`
    : `budget abort: the run cost $${roundCost(cost)}; the cap is $${caps.cost} (--max-cost)`;
