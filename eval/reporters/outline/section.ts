import type { Location, Severity } from '../../core/lint-report.ts';
import type { Sections } from '../../core/report.ts';
import type { Verdict } from '../../core/verdict.ts';

/** A finding has a severity. Anything else passed, failed, could not be judged, or was not checked. */
export type Status = Severity | 'pass' | 'fail' | 'error' | 'skipped';

/** One finding, sample, case or other line of a table. */
export interface Row {
  readonly name: string;
  /** Absent from a row that informs and checks nothing. */
  readonly status?: Status;
  /** The kind of check. */
  readonly rule?: string;
  /** By column heading. */
  readonly figures?: Readonly<Record<string, string>>;
  readonly note?: string;
  readonly details?: readonly string[];
  readonly at?: Location;
  readonly fingerprint?: string;
}

export type Check = Row & { readonly status: Status };

export interface Table {
  readonly title: string;
  /** The heading of the names. */
  readonly subject: string;
  readonly rows: readonly Row[];
}

/** What every format but JSON and the console renders, so that none has to know each part of the report. */
export interface Section {
  readonly id: keyof Sections | 'errors';
  readonly title: string;
  /** `dry-run`: the plan is valid, and nothing was scored. */
  readonly outcome: Verdict | 'dry-run';
  /** Counts alone, with no text from outside. */
  readonly summary: string;
  readonly facts: readonly string[];
  /** What went wrong with the run itself. */
  readonly problems: readonly Check[];
  readonly tables: readonly Table[];
  readonly rules: Readonly<Record<string, { readonly severity: Severity; readonly why: string }>>;
}

export const OUTCOMES: Readonly<Record<Section['outcome'], string>> = {
  fail: 'Failed',
  incomplete: 'No verdict',
  warn: 'Warnings',
  'dry-run': 'Dry run',
  pass: 'Passed',
};

const WORST_FIRST: readonly (Status | undefined)[] = [
  'critical',
  'fail',
  'error',
  'warning',
  'skipped',
  'info',
  'pass',
];

export const worstFirst = <T extends Row>(rows: readonly T[]): T[] =>
  rows.toSorted((a, b) => WORST_FIRST.indexOf(a.status) - WORST_FIRST.indexOf(b.status));

export const checksOf = ({ problems, tables }: Section): Check[] => [
  ...problems,
  ...tables.flatMap(({ rows }) => rows.filter((row): row is Check => row.status !== undefined)),
];

export const columnsOf = ({ rows }: Table): string[] => [
  ...new Set(rows.flatMap(({ figures }) => Object.keys(figures ?? {}))),
];

/** A row as one line, for formats that have no columns. */
export function sentenceOf({ figures = {}, note, status }: Row): string {
  const shown = Object.entries(figures).flatMap(([name, value]) => (value ? `${name.toLowerCase()} ${value}` : []));
  return [note, shown.join(', ')].filter(Boolean).join('; ') || (status ?? '');
}
