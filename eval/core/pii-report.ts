import type { Verdict } from './verdict.ts';

export interface PiiFinding {
  readonly kind: string;
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** The value with most of it starred out. No report holds the whole, or the line around it. */
  readonly masked: string;
}

export interface PiiReport {
  readonly verdict: Verdict;
  /** Files read to their end. */
  readonly scanned: number;
  readonly findings: readonly PiiFinding[];
  /** With any of these, the scan does not pass. */
  readonly unreadable: readonly { readonly file: string; readonly reason: string }[];
  /** Pictures, fonts and the like that were met in a folder. */
  readonly skipped: readonly { readonly file: string; readonly reason: string }[];
}
