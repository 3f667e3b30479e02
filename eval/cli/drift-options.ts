import type { Command } from 'commander';
import type { DriftOptions } from '../calibrate/check-drift.ts';
import type { JudgingOptions } from '../calibrate/judging.ts';
import { plural } from '../core/text.ts';
import { PROVIDER_NAMES } from '../providers/registry.ts';
import { names, oneName, refuseFlags, wholeNumber } from './flags.ts';
import { progressLine, type Terminal } from './session.ts';

export interface JudgeFlags {
  readonly dryRun?: boolean;
  readonly provider?: string;
  readonly model?: string;
  readonly batch?: boolean;
  readonly concurrency?: number;
  readonly tokensHard?: number;
}

export interface DriftFlags extends JudgeFlags {
  readonly rubric?: readonly string[];
  readonly seed?: number;
  readonly sampleRubrics?: number;
  readonly samplesPerRubric?: number;
  readonly confirm?: number;
}

const SAMPLING_FLAGS = ['rubric', 'seed', 'sampleRubrics', 'samplesPerRubric', 'confirm'] as const;
const JUDGE_FLAGS = ['provider', 'model', 'batch', 'concurrency', 'tokensHard'] as const;

export const addRubricOption = (command: Command): Command =>
  command.option('--rubric <name>', 'only this rubric; repeat it for more', names);

export const addModelOption = (command: Command): Command =>
  command.option(
    '--model <model>',
    "the judge's model for every rubric (default: from config, or claude-haiku-4-5)",
    oneName,
  );

export const addProviderOption = (command: Command): Command =>
  command.option('--provider <name>', `where the judge runs: ${PROVIDER_NAMES.join(', ')} (default: anthropic)`);

export const addJudgeOptions = (command: Command): Command =>
  addCallOptions(command).option('--dry-run', 'show what would be done, and make no request and no change');

const addCallOptions = (command: Command): Command =>
  addProviderOption(command)
    .option('--batch', 'send the calls as Message Batches, at half price')
    .option('--concurrency <n>', 'judge calls under way at once (default: 10)', wholeNumber(1))
    .option('--tokens-hard <n>', "this run's hard cap in tokens (default: from config, or 150000)", wholeNumber(0));

export function addDriftOptions(command: Command): Command {
  addRubricOption(command)
    .option('--seed <n>', 'seeds the draw of rubrics and samples (default: 42)', wholeNumber(-Infinity))
    .option('--sample-rubrics <n>', 'rubrics to draw (default: 10)', wholeNumber(1))
    .option('--samples-per-rubric <n>', 'samples to draw from each (default: 2)', wholeNumber(1))
    .option(
      '--confirm <n>',
      'the most calls on a sample out of band (default: 5; 8 for a noisy judge)',
      wholeNumber(1),
    );
  return addCallOptions(addModelOption(command));
}

export const hasDriftFlags = (flags: DriftFlags): boolean =>
  [...SAMPLING_FLAGS, ...JUDGE_FLAGS].some((name) => flags[name] !== undefined);

/** Without this, a forgotten `--tier 2` would lint, exit 0, and look like a judge that passed. */
export const refuseDriftFlags = (flags: DriftFlags): undefined =>
  refuseFlags(flags, [...SAMPLING_FLAGS, ...JUDGE_FLAGS], 'is for Tier 2; add --tier 2 or --all');

export function judgingOptionsFrom(flags: JudgeFlags, terminal: Terminal): JudgingOptions {
  const { dryRun, provider, model, batch, concurrency, tokensHard } = flags;
  const { env, stderr } = terminal;
  const showProgress = progressLine(terminal, batch ? 'Waiting for the batch' : 'Judging', 'calls');
  const onProgress = (done: number, total: number) => {
    showProgress(done, total);
    // In a CI log, hours of silence look like a hang.
    if (!stderr.isTTY && batch && done === 0)
      stderr.write(`Waiting for ${plural(total, 'call')} in a batch, which can take up to 24 hours\n`);
  };
  const onNotice = (message: string) => void stderr.write(`Note: ${message}\n`);
  const signal = dryRun ? undefined : terminal.catchInterrupt();
  return { dryRun, provider, model, batch, concurrency, tokensHard, env, signal, onProgress, onNotice };
}

export function driftOptionsFrom(flags: DriftFlags, terminal: Terminal): DriftOptions {
  const { rubric: rubrics, seed, sampleRubrics, samplesPerRubric, confirm } = flags;
  return { ...judgingOptionsFrom(flags, terminal), rubrics, seed, sampleRubrics, samplesPerRubric, confirm };
}
