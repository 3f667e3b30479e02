// How the values of flags are read, and which flags are refused.
import { InvalidArgumentError, Option, type Command } from 'commander';
import { UsageError } from '../core/errors.ts';
import { wordsOf } from '../core/text.ts';

/** Parses a flag's value as a whole number of at least `least`. */
export const wholeNumber =
  (least: number) =>
  (text: string): number => {
    const value = /^[-+]?\d+$/.test(text) ? Number(text) : NaN;
    if (Number.isSafeInteger(value) && value >= least) return value;
    throw new InvalidArgumentError(`Give a whole number${Number.isFinite(least) ? ` of ${least} or more` : ''}.`);
  };

export function oneName(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('Give a name.');
  return text.trim();
}

/** Parses a flag that may be repeated, or hold names with commas between. */
export const names = (text: string, earlier: readonly string[] = []): string[] => [
  ...earlier,
  ...text.split(',').map(oneName),
];

/** Parses a flag that may be repeated, and whose value may hold a comma. */
export const repeated = (text: string, earlier: readonly string[] = []): string[] => [...earlier, text];

/** A flag that would do nothing in this run is refused. `why` completes "--flag …". */
export function refuseFlags<Flags>(flags: Flags, unused: readonly (keyof Flags & string)[], why: string): undefined {
  const name = unused.find((each) => flags[each] !== undefined);
  if (name) throw new UsageError(`--${wordsOf(name, '-')} ${why}`);
}

/** A `--dry-run` in front of a subcommand belongs to the main command, and to ignore it would spend money. */
export function refuseEarlyFlags(program: Command, subcommand: Command): void {
  const early = program.options.find((option) => program.getOptionValueSource(option.attributeName()) === 'cli');
  if (!early || subcommand === program) return;
  if (subcommand.options.some(({ long }) => long === early.long))
    throw new UsageError(`put ${early.long} after the subcommand`);
  throw new UsageError(`${early.long} does not go with the subcommand "${subcommand.name()}"; run the two apart`);
}

export const onlineOption = (): Option => new Option('--online', 'let the sandbox fetch packages, and nothing else');

export const noSandboxOption = (): Option => new Option('--no-sandbox', "run the plugin's code unconfined");
