import type { Verdict } from './verdict.ts';

export interface DriftReport {
  readonly verdict: Verdict;
}
