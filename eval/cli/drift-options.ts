import type { Command } from 'commander';
import type { DriftOptions } from '../calibrate/check-drift.ts';
import type { Terminal } from './terminal.ts';

export interface DriftFlags {
  readonly dryRun?: boolean;
}

export const addDriftOptions = (command: Command): Command =>
  command.option('--dry-run', 'print the plan with estimated tokens and cost, and make no request');

export const driftOptionsFrom = (flags: DriftFlags, terminal: Terminal): DriftOptions => ({
  ...flags,
  env: terminal.env,
});
