import { Option, type Command } from 'commander';
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { UsageError } from '../core/errors.ts';
import type { Earlier } from '../lint/earlier-findings.ts';
import type { LintOptions } from '../lint/lint-workspace.ts';
import type { ProbeOptions } from '../probe/probe-stage.ts';
import type { ReleaseOptions } from '../release/release-stage.ts';
import { names, refuseFlags } from './flags.ts';
import { progressLine, type Terminal } from './session.ts';

export interface LintFlags {
  readonly skill?: string;
  readonly rule?: readonly string[];
  readonly newSince?: string;
  readonly newSinceCopy?: string;
  readonly changed?: string;
  readonly release?: string | true;
  readonly probe?: boolean;
  readonly cases?: boolean;
  readonly sandbox?: boolean;
  readonly online?: boolean;
  readonly fix?: boolean;
  readonly updateKnown?: boolean;
  readonly watch?: boolean;
  readonly dryRun?: boolean;
}

export const addScopeOptions = (command: Command): Command =>
  command
    .option('--skill <name>', "lint one skill, even one that shares a subcommand's name")
    .option('--rule <id>', 'report on this rule only; repeat it, or use commas, for more', names)
    .addOption(new Option('--changed [ref]', 'report on the plugins that changed in git').preset('HEAD'))
    .addOption(
      new Option('--new-since <ref>', 'report only the findings that are new since this git ref').conflicts([
        'fix',
        'updateKnown',
      ]),
    )
    .addOption(
      new Option(
        '--new-since-copy <file>',
        'the same, since this earlier copy of the one file that is linted',
      ).conflicts(['fix', 'updateKnown', 'newSince']),
    );

export const addStageOptions = (command: Command): Command =>
  command
    .option('--release [ref]', 'compare each plugin with its last release, or with this git ref')
    .addOption(
      new Option(
        '--probe',
        "run the plugin's hooks, servers and scripts in a sandbox, and load it in Claude Code",
      ).conflicts(['watch', 'dryRun']),
    );

export const addMendingOptions = (command: Command): Command =>
  command
    .option('--fix', 'apply the fixes that are certainly right; with --dry-run, show them')
    .option('--update-known', "accept today's findings, so that only new ones fail")
    .addOption(new Option('--watch', 'lint again on each save').conflicts(['all', 'updateKnown']));

/** `paths` are absolute. */
export function lintOptionsFrom(flags: LintFlags, paths: readonly string[], { cwd, env }: Terminal): LintOptions {
  const { skill, rule: rules, changed, fix, updateKnown, dryRun } = flags;
  return { env, skill, rules, changed, newSince: earlierFrom(flags, paths, cwd), fix, updateKnown, dryRun };
}

function earlierFrom(
  { newSince, newSinceCopy }: LintFlags,
  paths: readonly string[],
  cwd: string,
): Earlier | undefined {
  if (newSinceCopy === undefined) return newSince === undefined ? undefined : { ref: newSince };
  const [file, other] = paths;
  if (!file || other || !statSync(file).isFile()) throw new UsageError('--new-since-copy needs one file to lint');
  return { file, copy: resolve(cwd, newSinceCopy) };
}

export function releaseOptionsFrom({ release, all }: LintFlags & { all?: boolean }): ReleaseOptions | undefined {
  if (release === undefined) return all ? { isOptional: true } : undefined;
  return { ref: release === true ? undefined : release };
}

export function probeOptionsFrom({ probe, sandbox, online }: LintFlags, terminal: Terminal): ProbeOptions | undefined {
  if (!probe) return undefined;
  return {
    sandbox,
    online,
    catchInterrupt: () => terminal.catchInterrupt(),
    onProgress: progressLine(terminal, 'Probing', 'steps'),
  };
}

export const TIER_1_FLAGS = [
  'rule',
  'changed',
  'newSince',
  'newSinceCopy',
  'release',
  'probe',
  'cases',
  'fix',
  'updateKnown',
  'watch',
] as const;

export const refuseLintFlags = (flags: LintFlags): undefined =>
  refuseFlags(flags, TIER_1_FLAGS, 'is for Tier 1, which --tier 2 leaves out');
