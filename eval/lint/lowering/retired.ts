import type { Lowering } from './lowering.ts';

/** Inside skills/, a folder of such a name is a skill about the subject. */
const RETIRED = /(?:^|\/)(?<!skills\/)[_.]*(?:deprecated|archived|retired|vendored|third[-_]party)\//;

/** Nobody mends a file that is retired, or is kept as it came from someone else. A failure stays CRITICAL. */
export const retired: Lowering =
  ({ isInstalledCopy }) =>
  ({ severity, file, help }) =>
    severity === 'warning' && (RETIRED.test(file) || isInstalledCopy(file))
      ? { severity: 'info', help: `ignore this if the file is retired or not yours; otherwise, ${help}` }
      : undefined;
