/** How one section of a report ended. `incomplete` is "no verdict": something that was asked for did not run. */
export type Verdict = 'pass' | 'warn' | 'fail' | 'incomplete';

/** The least severity that makes the exit code non-zero. */
export type FailOn = 'warning' | 'critical';

export const EXIT = { pass: 0, fail: 1, noVerdict: 2, reserved: 3 } as const;

export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

export function exitCodeOf(verdicts: readonly Verdict[], failOn: FailOn): ExitCode {
  if (verdicts.includes('fail')) return EXIT.fail;
  if (verdicts.length === 0 || verdicts.includes('incomplete')) return EXIT.noVerdict;
  return verdicts.includes('warn') && failOn === 'warning' ? EXIT.noVerdict : EXIT.pass;
}
