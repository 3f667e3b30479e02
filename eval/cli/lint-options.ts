import { Option, type Command } from 'commander';
import { UsageError } from '../core/errors.ts';
import type { LintOptions } from '../lint/lint-workspace.ts';
import type { ProbeOptions } from '../probe/probe-stage.ts';
import type { ReleaseOptions } from '../release/release-stage.ts';
import { showProgress, type Terminal } from './terminal.ts';

export interface LintFlags {
  readonly skill?: string;
  readonly changed?: string;
  readonly release?: string | true;
  readonly probe?: boolean;
  readonly fix?: boolean;
  readonly updateKnown?: boolean;
  readonly watch?: boolean;
  readonly dryRun?: boolean;
}

export const addLintOptions = (command: Command): Command =>
  command
    .option('--skill <name>', "lint one skill, even one that shares a subcommand's name")
    .addOption(new Option('--changed [ref]', 'report on the plugins that changed in git').preset('HEAD'))
    .option('--release [ref]', 'after Tier 1, compare each plugin with its last release, or with this git ref')
    .addOption(
      new Option(
        '--probe',
        "after Tier 1, run the plugin's hooks and servers (no sandbox), and load it in Claude Code",
      ).conflicts(['watch', 'dryRun']),
    )
    .option('--fix', 'apply the fixes that are certainly right; with --dry-run, show them')
    .option('--update-known', "accept today's findings, so that only new ones fail")
    .addOption(new Option('--watch', 'lint again on each save').conflicts(['all', 'updateKnown']));

export const lintOptionsFrom = (
  { skill, changed, fix, updateKnown, dryRun }: LintFlags,
  { env }: Terminal,
): LintOptions => ({
  env,
  skill,
  changed,
  fix,
  updateKnown,
  dryRun,
});

export function releaseOptionsFrom({ release, all }: LintFlags & { all?: boolean }): ReleaseOptions | undefined {
  if (release === undefined) return all ? { isOptional: true } : undefined;
  return { ref: release === true ? undefined : release };
}

export function probeOptionsFrom({ probe }: LintFlags, terminal: Terminal): ProbeOptions | undefined {
  if (!probe) return undefined;
  return {
    catchInterrupt: () => terminal.catchInterrupt(),
    onProgress: (done, total) =>
      showProgress(terminal.stderr, done < total ? `Probing: ${done} of ${total} plugins done` : ''),
  };
}

export function refuseLintFlags({ changed, release, probe, fix, updateKnown, watch }: LintFlags): undefined {
  const given = Object.entries({ changed, release, probe, fix, 'update-known': updateKnown, watch }).find(
    ([, value]) => value !== undefined,
  );
  if (given) throw new UsageError(`--${given[0]} is for Tier 1, which --tier 2 leaves out`);
}
