import type { SuiteFormat } from '../core/cases-report.ts';
import type { Severity } from '../core/lint-report.ts';
import type { Check } from './checks/check.ts';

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
}

/** The part of a document that a check selects. */
export interface Selection {
  readonly pointer: string;
  /** Undefined when the pointer leads nowhere. */
  readonly value: unknown;
  readonly text: string;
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
}

/** Ends one case with no answer. The run goes on. */
export class CaseError extends Error {
  override readonly name = 'CaseError';
}

export const placeOf = ({ suite, line }: Case): string => `${suite.file}:${line}`;
