import type { Environment } from '../../core/environment.ts';
import type { Rubric } from '../../judge/rubric.ts';
import type { Data } from '../../source/data.ts';
import type { Output } from '../targets/target.ts';
import type { Patterns } from './pattern.ts';

/** What a check looks at: a target's output, or the selected part of a document. */
export interface Subject {
  readonly id: string;
  readonly text: string;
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

/** What compiling a check may use. */
export interface CheckContext {
  /** The absolute folder of the case's file. */
  readonly folder: string;
  readonly patterns: Patterns;
  rubric(name: string): Rubric;
}

type Schema = Readonly<Record<string, unknown>>;

/** A key of `expect`. The published schema is generated from `schema`, and `compile` gets a value that fits it. */
export interface Expectation {
  readonly schema: Schema;
  compile(data: Data, context: CheckContext, startingFiles: readonly string[]): Check[];
}

/** A `kind` of check on a document. `compile` gets the whole check. */
export interface DocumentCheck {
  readonly schema: { readonly properties: Readonly<Record<string, Schema>>; readonly required?: readonly string[] };
  compile(data: Data, context: CheckContext): Check;
}

/** A blank text is in every output, so it would assert nothing. */
export const TEXT_SCHEMA = { type: 'string', pattern: '\\S', patternErrorMessage: 'must not be blank' };

export const TEXTS_SCHEMA = { ...TEXT_SCHEMA, type: ['string', 'array'], items: TEXT_SCHEMA };
