// What the rules on a hook under other conditions share.
import type { Problem } from '../../rule.ts';
import { placeInScripts, type Change, type HookTrial } from './evidence.ts';
import { inCodeOf, onceEach } from './failures.ts';

interface Advice {
  /** The code that is likely to blame. */
  readonly sign: RegExp;
  readonly help: string;
  /** The rules of Tier 1 that foresee it. */
  readonly rules?: readonly string[];
}

const ADVICE: Readonly<Record<Change['condition'], (program: string) => Advice>> = {
  program: (name) => ({
    sign: new RegExp(String.raw`(?<![\w.-])${name}(?![\w.-])`),
    help: `a stock system may have no ${name}; do without it, or look for it with "command -v" and tell the user`,
    rules: ['missing-program'],
  }),
  subfolder: () => ({
    sign: /\b(cwd|getcwd|PWD|pwd)\b/,
    help: 'hooks follow the model\'s "cd", so start paths at CLAUDE_PROJECT_DIR',
    rules: ['relative-hook-script'],
  }),
  transcript: () => ({ sign: /transcript_path/, help: 'read only the end of the transcript, and limit it in bytes' }),
  write: () => ({
    sign: /\b(cat|stdin)\b/,
    help: 'pass the input through a file or standard input, never as an argument or a variable, and read all of it',
  }),
};

function problemOf(trial: HookTrial, change: Change) {
  const { kind, condition, program, isTold } = change;
  const { sign, help, rules = [] } = ADVICE[condition](program ?? '');
  const problem: Omit<Problem, 'message'> = {
    at: placeInScripts(trial, sign),
    help,
    ...(isTold ? { severity: 'info' } : kind === 'differs' && { doubt: 'it may be meant to' }),
    sameAs: [inCodeOf(trial, rules, program !== undefined)],
  };
  return { ...problem, change };
}

/** Where a guard and another hook fail on one line, the guard's finding stands for both. */
export function changesOf(
  hooks: readonly HookTrial[],
  kinds: readonly Change['kind'][],
  describe: (change: Change) => string,
): Problem[] {
  const all = hooks.flatMap((trial) => (trial.changes ?? []).map((change) => problemOf(trial, change)));
  return onceEach([...all.filter(({ change }) => change.kind === 'opens'), ...all]).flatMap(({ change, ...problem }) =>
    kinds.includes(change.kind) ? { ...problem, message: describe(change) } : [],
  );
}
