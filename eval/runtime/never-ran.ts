import { truncate } from '../core/text.ts';
import { ROOT_NAME, type Observation } from './observation.ts';

/** A hook's own logic was never reached. It may still block, since `sh` and Python exit 2 when they give up. */
export interface NeverRan {
  readonly cause: 'not-started' | 'missing-program' | 'missing-file' | 'missing-module' | 'not-executable' | 'syntax';
  /** The line of standard error that says so. */
  readonly line: string;
}

/** How shells and interpreters say that they gave up, with the exit codes that go with it. */
const SIGNS: readonly (readonly [NeverRan['cause'], readonly number[], RegExp])[] = [
  ['missing-program', [127], /^\S*env: .*No such file|: [^/]+: (command )?not found$/],
  ['missing-file', [127], /not found$|No such file/],
  ['not-executable', [126], /./],
  ['missing-file', [2], /^\S*sh: \d+: (\.: )?(cannot|Can't) open |^.*python[\w.]*: can't open file /],
  ['missing-module', [1], /^(ModuleNotFoundError|ImportError): |Cannot find package '|Cannot find module '(?![/.$~…])/],
  ['missing-file', [1], /^Error( \[\w+\])?: Cannot find module '/],
  ['syntax', [1], /^(Syntax|Indentation|Tab)Error: (?!.*JSON)/],
];

/** The shell names the script that it cannot read, which tells this from a hook that reports on the user's script. */
const SHELL_SYNTAX =
  /^(.*?): (?:-c: )?(?:line )?\d+: (?:[\w.]+: )?(?:syntax error|unexpected EOF|bad substitution|illegal option|invalid option)/i;

export function whyNeverRan({ ending, cause = '', exitCode, stderr }: Observation): NeverRan | undefined {
  if (ending === 'not-started') return { cause: 'not-started', line: cause };
  if (!exitCode) return undefined;
  // Whatever gave up had the last word, but for a stack trace.
  const lines = stderr
    .trim()
    .split(/\r?\n/)
    .slice(exitCode === 1 ? -40 : -3)
    .map((line) => truncate(line, 500));
  for (const [kind, codes, sign] of SIGNS) {
    const line = codes.includes(exitCode) ? lines.findLast((each) => sign.test(each)) : undefined;
    if (line !== undefined) return { cause: kind, line };
  }
  const isOurs = (script = '') => /^(\/[\w/]+\/)?(ba|da|z)?sh$/.test(script) || script.startsWith(ROOT_NAME);
  const line = lines.find((each) => isOurs(SHELL_SYNTAX.exec(each)?.[1]));
  return line === undefined ? undefined : { cause: 'syntax', line };
}
