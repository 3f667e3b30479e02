import type { Project } from '../loader/model.ts';
import type { RawFinding } from './findings.ts';

/** Inside skills/, a folder of such a name is a skill about the subject. */
const RETIRED = /(?:^|\/)(?<!skills\/)[_.]*(?:deprecated|archived|retired|vendored|third[-_]party)\//;

/** Nobody mends a file that is retired, or is kept as it came from someone else. A failure stays CRITICAL. */
export function lowerRetired(finding: RawFinding, { isInstalledCopy }: Project): RawFinding {
  if (finding.severity !== 'warning' || !(RETIRED.test(finding.file) || isInstalledCopy(finding.file))) return finding;
  return {
    ...finding,
    severity: 'info',
    help: `ignore this if the file is retired or not yours; otherwise, ${finding.help}`,
  };
}
