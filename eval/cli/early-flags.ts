import type { Command } from 'commander';
import { UsageError } from '../core/errors.ts';

/** A `--dry-run` in front of a subcommand belongs to the main command, and to ignore it would spend money. */
export function refuseEarlyFlags(program: Command): void {
  const early = program.options.find((option) => program.getOptionValueSource(option.attributeName()) === 'cli');
  if (early) throw new UsageError(`put ${early.long} after the subcommand`);
}
