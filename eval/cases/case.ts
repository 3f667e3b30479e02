import type { HookOutcome, Observed, SuiteFormat, ToolCall, WayRound } from '../core/cases-report.ts';
import type { Environment } from '../core/environment.ts';
import type { Decision } from '../core/host/hook-output.ts';
import type { Severity } from '../core/lint-report.ts';
import type { JsonObject } from '../core/objects.ts';
import type { Scored } from '../judge/outcome.ts';
import type { TaskContext } from '../judge/prompt.ts';
import type { Rubric } from '../judge/rubric.ts';
import type { ToolOutlines } from '../runtime/mcp/tool-breaks.ts';

/** What a case may set for itself, in place of the run's setting. */
export interface Limits {
  readonly maxOutputTokens: number;
  readonly maxTurns: number;
  readonly timeoutSeconds: number;
  readonly repeat: number;
  /** The share of its runs that it must pass. */
  readonly minCaseRate: number;
}

/** The skill that a file of evals is about. */
export interface TestedSkill {
  readonly name: string;
  /** Absolute, with links followed. Absent when no such skill was found. */
  readonly folder?: string;
}

export interface EventAction {
  readonly kind: 'event';
  readonly event: string;
  readonly fields: JsonObject;
}

/** `list` asks a server for its tools. */
export type ServerAction =
  | { readonly kind: 'list'; readonly server: string }
  | { readonly kind: 'call'; readonly server: string; readonly tool: string; readonly arguments: JsonObject };

/** One thing to do with an installed plugin. */
export type Action = EventAction | ServerAction | { readonly kind: 'run'; readonly line: string };

export interface Step {
  readonly action: Action;
  /** Its `expect`, as written. */
  readonly expected: JsonObject;
  /** With none, it must only succeed. */
  readonly checks: readonly Check[];
}

/** What a case does with an installed plugin. A case with a plain `input` has one step. */
export interface PluginInput {
  readonly name?: string;
  /** The skill, command or agent whose lines it runs, and whose own hooks are live too. */
  readonly skill?: string;
  readonly userConfig?: JsonObject;
  readonly env?: Environment;
  /** Whether a way round a block fails the case, or is not looked for. Unset, it is a warning. */
  readonly variations?: boolean;
  readonly steps: readonly Step[];
}

/** What a target is asked to do. */
export interface CaseInput extends Partial<Limits> {
  readonly prompt: string;
  /** How many turns the exchange has, or the turns before the prompt. */
  readonly turns?: number | readonly unknown[];
  /** Its file's limits, which give way to the run's. */
  readonly defaults?: Partial<Limits>;
  /** With it, the case goes to the installed plugin, whatever the target. */
  readonly plugin?: PluginInput;
  /** The one of its steps that is to be taken now. */
  readonly step?: Step;
  readonly skill?: TestedSkill;
  /** Set when all that it asks is whether `skill` fires. */
  readonly shouldTrigger?: boolean;
  /** Starting files on disk: path inside the case's folder to absolute path. */
  readonly copies?: Readonly<Record<string, string>>;
  /** Why it cannot run. That makes it an error, and leaves the other cases of its file to run. */
  readonly problem?: string;
  /** Starting files, by path inside the case's folder. */
  readonly files?: Readonly<Record<string, string>>;
  readonly allowedTools?: readonly string[];
  /** A model's reply, which is the output in place of the echo target's. */
  readonly recorded?: string;
  /** The case as written, less what it expects: a target must not see the answers. */
  readonly written: JsonObject;
  /** The fields of it that the project added for its own target. */
  readonly own?: JsonObject;
}

/** The part of a document that a check selects. */
export interface Selection {
  readonly pointer: string;
  /** Undefined when the pointer leads nowhere. */
  readonly value: unknown;
  readonly text: string;
}

/** The skills of an agent's session, by the names that Claude Code gives them. */
export interface SessionSkills {
  readonly loaded: readonly string[];
  readonly used: readonly string[];
  /** The case's own skill. */
  readonly tested?: string;
  /** The skills that a case means by a name, which need not have its plugin's prefix. */
  meantBy(name: string): string[];
}

export interface Usage {
  readonly inputTokens?: number;
  readonly outputTokens?: number;
  readonly turns?: number;
  /** US dollars. */
  readonly cost?: number;
}

/** What a target gave. */
export interface Output extends Usage {
  readonly text: string;
  readonly toolCalls?: readonly ToolCall[];
  readonly skills?: SessionSkills;
  /** What the host would do after a hook case's hooks. `text` is what would reach the model. */
  readonly hooks?: {
    readonly decision: Decision;
    readonly updatedInput?: JsonObject;
    readonly stops: boolean;
    readonly toUser: string;
    readonly outcomes: readonly HookOutcome[];
  };
  readonly waysRound?: readonly WayRound[];
  readonly observed?: Observed;
  /** The files that the plugin's code made or changed, named as in an observation. */
  readonly written?: readonly string[];
  /** It tried the network or left a process, so it may work otherwise on another machine. */
  readonly needsMore?: boolean;
  /** What a server offers, when that is all that was asked. */
  readonly tools?: ToolOutlines;
  /** The folders beside the case's own that a check can look in, by the start of a path, such as `~`. */
  readonly places?: Readonly<Record<string, string>>;
  readonly sessionId?: string;
  /** Takes a session's paths and credentials out of any text that comes of this output. Checks see it as it is. */
  readonly show?: (text: string) => string;
  /** How it ended, if not in success. This is an error, unless the case has `exitSuccess`. */
  readonly failure?: string;
  /** Why it fails, whatever it expects. */
  readonly fault?: string;
  /** Why this is no answer at all. Unlike a thrown `CaseError`, it lets what was spent be counted. */
  readonly error?: string;
  /** Its `error` is one of `NoVerdict`. */
  readonly isUndecided?: boolean;
}

/** What a check looks at: a target's output, or the selected part of a document. */
export interface Subject {
  readonly id: string;
  readonly text: string;
  /** As in a result. */
  readonly target: string;
  /** All that the target gave. */
  readonly output?: Output;
  /** The selected value, for a document. */
  readonly value?: unknown;
  /** The case's folder, when a check or the target needs one. */
  readonly folder?: string;
  readonly env: Environment;
  readonly timeoutSeconds: number;
  /** Aborts when the run stops. */
  readonly signal: AbortSignal;
  /** Quotes a value for a message. It hides keys before it cuts, so that no part of one is left. */
  show(value: unknown): string;
  /** Adds a warning to the report, once. */
  warn(message: string): void;
  /** Scores the text. The judge is also shown the case's prompt. */
  judge(rubric: Rubric, context?: TaskContext): Promise<Judgement>;
}

export interface Judgement {
  /** The model that answered, or `stub`. */
  readonly judge: string;
  /** From 0 to 1. */
  readonly score: number;
  /** For the weakest dimension. */
  readonly reason: string;
  /** On the rubric's own scale. The stub gives none. */
  readonly scored?: Pick<Scored, 'score' | 'dimensions'>;
}

/** What a case needs beyond a text. A folder, an exit status and tool calls come from the target. */
export type Need = 'folder' | 'exit' | 'tools' | 'hooks' | 'server' | 'judge' | 'worker';

export interface Check {
  readonly needs?: Need;
  /** The rubric that it uses, when that has a name. */
  readonly rubric?: Rubric;
  /** Throws `CaseError` when it cannot tell. */
  test(subject: Subject): Failures | Promise<Failures>;
}

/** Why a subject fails a check, in one way or in several. It passes with none. */
type Failures = string | readonly string[] | undefined;

export type Case = {
  readonly id: string;
  readonly suite: SuiteHead;
  readonly line: number;
  readonly tags: readonly string[];
  readonly severity: Severity;
  readonly checks: readonly Check[];
} & (
  | { readonly input: CaseInput; readonly selection?: undefined }
  | { readonly selection: Selection; readonly input?: undefined }
);

export interface SuiteHead {
  readonly name: string;
  /** As reports show it. */
  readonly file: string;
  readonly format: SuiteFormat;
  readonly module?: string;
}

/** The cases of one file. */
export interface Suite extends SuiteHead {
  readonly cases: readonly Case[];
  /** The path of the document that its checks are about. */
  readonly document?: string;
  readonly skill?: TestedSkill;
}

/** Ends one case with no answer. The run goes on. */
export class CaseError extends Error {
  override readonly name = 'CaseError';
}

/** The run lacks what it would take to tell, such as a judge or the network. That says nothing of the case. */
export class NoVerdict extends CaseError {}

export const placeOf = ({ suite, line }: Case): string => `${suite.file}:${line}`;
