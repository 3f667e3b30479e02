import type { CaseListReport, CasesReport, SampleReport } from './cases-report.ts';
import type { DriftReport } from './drift-report.ts';
import type {
  AcceptReport,
  CalibrationReport,
  LabelReport,
  RecordReport,
  ScaffoldReport,
  ScoreReport,
  StressReport,
} from './judge-reports.ts';
import type { InitReport } from './init-report.ts';
import type { LintReport } from './lint-report.ts';
import type { PiiReport } from './pii-report.ts';
import type { ProbeReport } from './probe-report.ts';
import type { ReleaseReport } from './release-report.ts';
import { exitCodeOf, type ExitCode, type FailOn } from './verdict.ts';

/** A section is present when that part ran. */
export interface Sections {
  readonly tier1?: LintReport;
  readonly release?: ReleaseReport;
  readonly probe?: ProbeReport;
  readonly tier2?: DriftReport;
  readonly record?: RecordReport;
  readonly accept?: AcceptReport;
  readonly calibration?: CalibrationReport;
  readonly stress?: StressReport;
  readonly label?: LabelReport;
  readonly score?: ScoreReport;
  readonly scaffold?: ScaffoldReport;
  readonly cases?: CasesReport;
  readonly caseList?: CaseListReport;
  readonly sample?: SampleReport;
  readonly pii?: PiiReport;
  readonly init?: InitReport;
}

/** A part of `--all` that has nothing to do here. It costs no verdict. */
export interface Inapplicable {
  readonly part: string;
  readonly reason: string;
}

export interface Report extends Sections {
  readonly version: 1;
  readonly exitCode: ExitCode;
  /** Why a part that was asked for did not run. */
  readonly errors?: readonly string[];
  readonly inapplicable?: readonly Inapplicable[];
}

export function assembleReport(sections: Sections, failOn: FailOn = 'warning', errors: readonly string[] = []): Report {
  const verdicts = (Object.keys(sections) as (keyof Sections)[]).flatMap((name) => sections[name]?.verdict ?? []);
  const exitCode = exitCodeOf(errors.length > 0 ? [...verdicts, 'incomplete'] : verdicts, failOn);
  return { version: 1, exitCode, ...sections, ...(errors.length > 0 && { errors }) };
}
