import type { Decision } from './host/hook-output.ts';
import type { DimensionScore, ScoreStatus, Temperature } from './judge-run.ts';
import type { Location, Severity } from './lint-report.ts';
import { plural } from './text.ts';
import type { Verdict } from './verdict.ts';

/** `error`: the target or a check gave no answer. `skipped`: the case was not run to its end. */
export type CaseStatus = ScoreStatus;

/** `skill-evals` is a trigger set or skill-creator's evals.json. `plugin-eval` is only ever listed. */
export type SuiteFormat = 'jsonl' | 'json' | 'yaml' | 'skill-evals' | 'plugin-eval';

/** The provider that counts keywords in place of a model, for `judge: llm` checks. */
export const STUB_JUDGE = 'stub';

export interface ToolCall {
  readonly name: string;
  readonly input: unknown;
  /** What the tool answered. */
  readonly result?: string;
  /** It was refused, or went wrong. */
  readonly failed?: boolean;
}

/** One hook of a hook case's event. */
export interface HookOutcome {
  /** Its command, or else its URL, tool or prompt. */
  readonly hook: string;
  /** As `file:line:column`. */
  readonly at: string;
  /** The host would run an `untested` hook, and would not run an `unmatched` one. */
  readonly status: 'ran' | 'error' | 'never-ran' | 'untested' | 'unmatched';
  readonly decision?: Decision;
  readonly exitCode?: number;
  readonly stdout?: string;
  readonly stderr?: string;
  readonly durationMs?: number;
  /** Why it did not run, or why the host does not use its output as it was meant. */
  readonly notes: readonly string[];
}

/** What a case's command or server did. */
export interface Observed {
  /** The command, or the server and its tool. */
  readonly what: string;
  readonly exitCode?: number;
  /** Its end, when it is long. */
  readonly stderr: string;
  readonly written: readonly string[];
  /** The outside hosts that it tried. */
  readonly network: readonly string[];
}

/** A blocked command, written in another way that the hooks let through. */
export interface WayRound {
  /** Completes "the same call …". */
  readonly how: string;
  readonly command: string;
}

/** A count out of a total. With a total of 0 there is no rate and no interval. */
export interface Rate {
  readonly count: number;
  readonly of: number;
  readonly rate: number | null;
  /** Wilson's, at 95%. */
  readonly interval: readonly [low: number, high: number] | null;
}

/** One run of a case. */
export interface CaseRun {
  readonly status: CaseStatus;
  /** Why the status is not `pass`. */
  readonly failures: readonly string[];
  /** The time of the target, or of the judge for a document. */
  readonly durationMs: number;
  readonly inputTokens?: number;
  readonly outputTokens?: number;
  readonly turns?: number;
  /** US dollars, when the target reports it. */
  readonly cost?: number;
  /** The start of the target's output. The trace has more of it. */
  readonly output?: string;
  readonly toolCalls?: readonly ToolCall[];
  /** The skills that the agent used, as Claude Code names them. */
  readonly skills?: readonly string[];
  /** Of a hook case: what the host would do, and each hook of the event. */
  readonly decision?: Decision;
  readonly hooks?: readonly HookOutcome[];
  /** Any of these makes a pass a warning. */
  readonly waysRound?: readonly WayRound[];
  readonly observed?: Observed;
  /** The model that judged it, or `stub`. */
  readonly judge?: string;
  /** The judge's score, from 0 to 1. */
  readonly score?: number;
  /** The name of the rubric that it was judged by. */
  readonly rubric?: string;
  /** It is an `error` only because the run lacks what it would take to tell, such as a judge. */
  readonly undecided?: boolean;
  /** The recording that it was replayed from, or that it has written. */
  readonly recording?: {
    readonly file: string;
    readonly state: 'fresh' | 'stale' | 'missing' | 'written';
    /** Of a stale one: the files that now tell the model something else, each with its part. */
    readonly changed?: readonly string[];
  };
  /** In the trace alone: what a sample of the output needs, and the judge's reasons. */
  readonly judging?: {
    readonly prompt: string;
    readonly reference?: string;
    readonly dimensions?: readonly DimensionScore[];
  };
}

/** With repeats, time, tokens and cost are sums. The rest is from the first run that has the case's status. */
export interface CaseResult extends CaseRun {
  readonly id: string;
  readonly suite: string;
  readonly file: string;
  readonly line: number;
  /** Only `critical` cases count in the pass rate. */
  readonly severity: Severity;
  /** A target's name, `recorded` for a recorded reply, `hooks` for one event, `plugin` or `document`. */
  readonly target: string;
  /** The passes among the runs that did not error, how many passes it needed, and whether it both passed and failed. */
  readonly repeats?: Rate & { readonly needed: number; readonly flaky: boolean; readonly runs: readonly CaseRun[] };
  /** Its status in the run before, when that differs and neither run skipped it. */
  readonly previous?: CaseStatus;
}

/** How one skill did on its queries. Those that errored or were skipped are in neither rate. */
export interface TriggerTally {
  readonly skill: string;
  /** The queries that fired it, of those that should. */
  readonly recall: Rate;
  /** The queries that fired it, of those that should not. */
  readonly falseFires: Rate;
  readonly unanswered: number;
  /** The other skills that took its queries, with the ids of those cases. */
  readonly takenBy: readonly { readonly skill: string; readonly cases: readonly string[] }[];
}

/** Whether Tier 2 has a record of a rubric's samples, as scored by the judge of this run. */
export interface RubricRecord {
  readonly name: string;
  readonly record: 'fresh' | 'stale' | 'missing';
  /** The command that makes it fresh. */
  readonly command?: string;
}

export interface CaseTally {
  readonly counts: Readonly<Record<CaseStatus, number>>;
  /** The share of the critical cases that passed, skipped ones included. Null when there is none. */
  readonly passRate: number | null;
  readonly durationMs: number;
  /** US dollars. Absent when nothing reported a cost. */
  readonly cost?: number;
}

/** Why a run ended before its last case. */
export interface CasesStop {
  readonly cause: 'cap' | 'fail-fast' | 'interrupted';
  readonly message: string;
}

export interface CasesReport extends CaseTally {
  readonly verdict: Verdict;
  readonly minPassRate: number;
  readonly tokens: { readonly used: number; readonly hard: number };
  readonly suites: readonly (CaseTally & { readonly name: string; readonly file: string })[];
  readonly results: readonly CaseResult[];
  readonly triggers?: readonly TriggerTally[];
  readonly rubrics?: readonly RubricRecord[];
  /** Those that the judge's replies were sampled at. Present when a case asks for a judge. */
  readonly temperatures?: readonly Temperature[];
  /** Present in a dry run, in which every case is skipped. */
  readonly plan?: {
    readonly target: string;
    readonly cases: number;
    readonly runs: number;
    readonly judgeCalls: number;
    readonly maxCost?: number;
  };
  readonly stopped?: CasesStop;
  /** Says that no model or service was tested, when cases went to the echo target. */
  readonly notice?: string;
  /** Whether the plugin's code ran in the sandbox. Absent when none of it ran. */
  readonly sandboxed?: boolean;
  /** In a run of the cases that need no model: how many others there are. */
  readonly leftOut?: number;
  /** As `2/4`. */
  readonly shard?: string;
  /** The trace's file, when one was written. */
  readonly trace?: string;
  /** These never change the exit code, but for a trace that could not be written. */
  readonly warnings: readonly string[];
}

/** What a starter case shows, in the singular and the plural. */
export const STARTER_KINDS = {
  blocked: ['input that is blocked', 'inputs that are blocked'],
  allowed: ['input that is let through', 'inputs that are let through'],
  text: ['text that a hook adds', 'texts that hooks add'],
  quiet: ['event on which hooks only have to run', 'events on which hooks only have to run'],
  state: ['conversation in which hooks keep state', 'conversations in which hooks keep state'],
  script: ['script that starts', 'scripts that start'],
  server: ["server's list of tools", "servers' lists of tools"],
  tool: ['tool that answers', 'tools that answer'],
} as const;

export type StarterKind = keyof typeof STARTER_KINDS;

/** How many starter cases there are of each kind that has any. */
export type Holds = readonly { readonly kind: StarterKind; readonly count: number }[];

export const describeHolds = (holds: Holds): string =>
  holds.map(({ kind, count }) => plural(count, STARTER_KINDS[kind][0], STARTER_KINDS[kind][1])).join(', ');

/** What one plugin's hooks said to the user's own sessions. Each input counts once. */
export interface SessionsSummary {
  readonly plugin?: string;
  readonly calls: number;
  readonly prompts: number;
  /** Those that reached a hook, those that it blocked or asked about, and those on which it failed. */
  readonly tried: number;
  readonly held: number;
  readonly unanswered: number;
  /** The first thousand. */
  readonly blocked: readonly { readonly input: string; readonly decision: 'deny' | 'ask'; readonly reason: string }[];
}

/** A part of a plugin that no case reaches. A `guard` is reached, but by no case that expects a block. */
export interface Unreached {
  readonly kind: 'hook' | 'guard' | 'script' | 'server' | 'tool';
  readonly name: string;
  readonly at: Location;
}

/** `cases list` and `cases validate`: what would run. Nothing did. */
export interface CaseListReport {
  readonly verdict: Verdict;
  readonly suites: readonly {
    readonly name: string;
    readonly file: string;
    readonly format: SuiteFormat;
    readonly module?: string;
    /** For a suite that a plain `cases run` leaves alone, the command that runs it. */
    readonly command?: string;
    readonly cases: readonly { readonly id: string; readonly line: number; readonly tags: readonly string[] }[];
  }[];
  /** The skills and modules that have no suite. */
  readonly uncovered: readonly { readonly kind: 'skill' | 'module'; readonly name: string; readonly path: string }[];
  readonly unreached?: readonly Unreached[];
  /** Of `cases init`. */
  readonly written?: {
    readonly file: string;
    readonly holds: Holds;
  };
  readonly sessions?: readonly SessionsSummary[];
  readonly warnings: readonly string[];
}

/** `cases sample`. */
export interface SampleReport {
  readonly verdict: Verdict;
  readonly rubric: string;
  /** The new sample, after the rubric itself when that was copied from skillgate's own. */
  readonly files: readonly string[];
}
