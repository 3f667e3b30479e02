import type picocolors from 'picocolors';
import type { FileFix, Finding, LintReport, Location, Severity } from '../core/lint-report.ts';
import type { Verdict } from '../core/verdict.ts';
import { formatLocation } from '../source/location.ts';
import { NO_FIGURE } from './figures.ts';
import type { Detail } from './reporter.ts';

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
  /** Shows the details unasked, as a failure does. */
  readonly explained?: boolean;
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

/** A judged sample, for the page's charts. */
export interface Point {
  readonly file: string;
  readonly expected: number;
  readonly score: number | null;
  readonly status?: Status;
  /** Its rubric's. By default, 1 to 5. */
  readonly scale?: { readonly low: number; readonly high: number };
  /** Its own band, in place of the plot's. */
  readonly tolerance?: number;
}

/** What the page draws. Other formats have the same figures in the tables and facts. */
export interface Charts {
  readonly tokens: {
    readonly count: number;
    readonly planned?: boolean;
    readonly soft?: number;
    readonly hard: number;
  };
  readonly plots?: readonly { readonly title: string; readonly points: readonly Point[]; readonly band?: number }[];
  readonly moves?: readonly (Point & { readonly label: string; readonly recorded?: number })[];
}

/** One part of a report, in terms that every format can render, so that no format has to know each part. */
export interface Section {
  readonly title: string;
  /** `dry-run`: the plan is valid, and nothing was scored. `skipped`: it could check nothing. */
  readonly outcome: Verdict | 'dry-run' | 'skipped' | 'inapplicable';
  /** Counts alone, with no text from outside. */
  readonly summary: string;
  readonly facts?: readonly string[];
  readonly warnings?: readonly string[];
  /** The next steps. */
  readonly help?: readonly string[];
  /** What went wrong with the run itself. */
  readonly problems?: readonly Check[];
  /** Every format shows these as it shows Tier 1's. */
  readonly findings?: readonly Finding[];
  readonly fixes?: readonly FileFix[];
  /** The page counts the findings of each. */
  readonly plugins?: LintReport['plugins'];
  readonly tables?: readonly Table[];
  /** The rules that the findings and rows name. */
  readonly rules?: LintReport['rules'];
  readonly charts?: Charts;
}

/** What the console's renderers get. Text from files goes through `printable` before it is coloured. */
export interface Style {
  readonly colors: ReturnType<typeof picocolors.createColors>;
  readonly detail: Detail;
}

/** What a file in `sections/` exports. */
export interface SectionModule<Part> {
  readonly outline: (part: Part, detail: Detail) => Section;
  /** The console's lines after the findings. Without this, the console prints the outline. */
  readonly console?: (part: Part, style: Style, section: Section) => string[];
}

export const OUTCOMES: Readonly<Record<Section['outcome'], string>> = {
  fail: 'Failed',
  incomplete: 'No verdict',
  warn: 'Warnings',
  'dry-run': 'Dry run',
  pass: 'Passed',
  skipped: 'Not checked',
  inapplicable: 'Does not apply',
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

const findingRow = (finding: Finding): Row => ({
  name: formatLocation(finding),
  status: finding.severity,
  rule: finding.rule,
  note: finding.message,
  details: [
    ...(finding.doubt ? [`doubt: ${finding.doubt}`] : []),
    `help: ${finding.help}${finding.fixable ? ' (try --fix)' : ''}`,
  ],
  at: finding,
  fingerprint: finding.fingerprint,
});

const fixRow = ({ file, rules, written }: FileFix): Row => ({
  name: file,
  note: `${written ? 'fixed' : 'would fix'} ${[...new Set(rules)].join(', ')}`,
});

/** The tables that have rows, with findings and fixes as two more, for formats that show no source. */
export const tablesOf = ({ findings = [], tables = [], fixes = [] }: Section): Table[] =>
  [
    { title: 'Findings', subject: 'Place', rows: findings.map(findingRow) },
    ...tables,
    { title: 'Fixes', subject: 'File', rows: fixes.map(fixRow) },
  ].filter(({ rows }) => rows.length > 0);

export const checksOf = (section: Section): Check[] => [
  ...(section.problems ?? []),
  ...tablesOf(section).flatMap(({ rows }) => rows.filter((row): row is Check => row.status !== undefined)),
];

export const remarksOf = ({ facts = [], warnings = [], help = [] }: Section): string[] => [
  ...facts,
  ...warnings.map((warning) => `Warning: ${warning}`),
  ...help.map((step) => `Help: ${step}`),
];

export const columnsOf = ({ rows }: Table): string[] => [
  ...new Set(rows.flatMap(({ figures }) => Object.keys(figures ?? {}))),
];

/** A row as one line, for formats that have no columns. */
export function sentenceOf({ figures = {}, note, status }: Row): string {
  const shown = Object.entries(figures).flatMap(([name, value]) =>
    value && value !== NO_FIGURE ? `${name.toLowerCase()} ${value}` : [],
  );
  return [note, shown.join(', ')].filter(Boolean).join('; ') || (status ?? '');
}
