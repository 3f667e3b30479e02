import type { SuiteFormat } from '../core/cases-report.ts';
import type { Environment } from '../core/environment.ts';
import type { Severity } from '../core/lint-report.ts';
import type { Rubric } from '../judge/rubric.ts';

/** What a target is asked to do. */
export interface CaseInput {
  readonly prompt: string;
  /** How many turns the exchange has, or the turns before the prompt. */
  readonly turns?: number | readonly unknown[];
  readonly maxOutputTokens?: number;
  readonly maxTurns?: number;
  readonly timeoutSeconds?: number;
  /** Starting files, by path inside the case's folder. */
  readonly files?: Readonly<Record<string, string>>;
  readonly allowedTools?: readonly string[];
  /** A model's reply, which is the output when no target is named. */
  readonly recorded?: string;
  /** The case as written, less what it expects: a target must not see the answers. */
  readonly written: Readonly<Record<string, unknown>>;
  /** The fields of it that the project added for its own target. */
  readonly own?: Readonly<Record<string, unknown>>;
}

/** The part of a document that a check selects. */
export interface Selection {
  readonly pointer: string;
  /** Undefined when the pointer leads nowhere. */
  readonly value: unknown;
  readonly text: string;
}

/** What a target gave. */
export interface Output {
  readonly text: string;
  readonly inputTokens?: number;
  readonly outputTokens?: number;
  readonly turns?: number;
  /** US dollars. */
  readonly cost?: number;
  /** How it ended, if not in success. This is an error, unless the case has `exitSuccess`. */
  readonly failure?: string;
  /** Why this is no answer at all. Unlike a thrown `CaseError`, it lets what was spent be counted. */
  readonly error?: string;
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
  /** Scores the text from 0 to 1. */
  judge(rubric: Rubric): Promise<{ readonly score: number; readonly reason: string }>;
}

/** What a case needs beyond a text. A folder and an exit status come from the target. */
export type Need = 'folder' | 'exit' | 'judge' | 'worker';

export interface Check {
  readonly needs?: Need;
  /** Why the subject fails, or undefined when it passes. Throws `CaseError` when it cannot tell. */
  test(subject: Subject): string | undefined | Promise<string | undefined>;
}

export type Case = {
  readonly id: string;
  readonly suite: SuiteHead;
  readonly line: number;
  readonly tags: readonly string[];
  readonly severity: Severity;
  readonly checks: readonly Check[];
} & ({ readonly input: CaseInput } | { readonly selection: Selection });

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
}

/** Ends one case with no answer. The run goes on. */
export class CaseError extends Error {
  override readonly name = 'CaseError';
}

export const placeOf = ({ suite, line }: Case): string => `${suite.file}:${line}`;
