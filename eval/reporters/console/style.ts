import { printable } from '../../core/text.ts';
import type { Section, Status, Style } from '../section.ts';

/** Sets a line under the text that follows a status word. */
export const INDENT = ' '.repeat(6);

const WORDS = {
  critical: ['red', 'FAIL '],
  fail: ['red', 'FAIL '],
  error: ['yellow', 'ERROR'],
  warning: ['yellow', 'WARN '],
  skipped: ['yellow', 'SKIP '],
  info: ['dim', 'INFO '],
  pass: ['green', 'PASS '],
  planned: ['dim', 'PLAN '],
} as const;

/** Five characters wide. In a dry run, what is skipped is the plan. */
export function statusWord(status: Status, { colors }: Style, isDryRun = false): string {
  const [color, word] = WORDS[isDryRun && status === 'skipped' ? 'planned' : status];
  return colors[color](word);
}

const TONES: Partial<Record<Section['outcome'], 'green' | 'red' | 'dim'>> = {
  pass: 'green',
  fail: 'red',
  inapplicable: 'dim',
};

export const paintOutcome = (outcome: Section['outcome'], text: string, { colors }: Style): string =>
  colors.bold(colors[TONES[outcome] ?? 'yellow'](text));

/** The warnings, why the run stopped, and what to do next. */
export const adviceLines = ({ warnings = [], problems = [], help = [] }: Section, { colors }: Style): string[] => [
  ...warnings.map((warning) => `${colors.yellow('warning')}: ${printable(warning)}`),
  ...problems.map(({ name, note = '' }) => `${colors.red(printable(name))}: ${printable(note)}`),
  ...help.map((step) => `${colors.cyan('help')}: ${printable(step)}`),
];

/** Pads each column but the last to its widest cell. */
export function columns(rows: readonly (readonly string[])[]): string[] {
  const shown = rows.map((row) => row.map(printable));
  const widths: number[] = [];
  for (const row of shown) for (const [i, cell] of row.entries()) widths[i] = Math.max(widths[i] ?? 0, cell.length);
  return shown.map((row) =>
    row
      .map((cell, i) => cell.padEnd(widths[i] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}
