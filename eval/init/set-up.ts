import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { hasJudge } from '../calibrate/has-judge.ts';
import { NoCaseToRun, planWithoutModel } from '../cases/replay/without-model.ts';
import { draftStarterCases } from '../cases/starter/starter-cases.ts';
import { describeHolds } from '../core/cases-report.ts';
import type { GatePart } from '../core/config.ts';
import { UsageError } from '../core/errors.ts';
import type { InitFile, InitReport } from '../core/init-report.ts';
import type { SkipKind } from '../core/probe-report.ts';
import type { Report } from '../core/report.ts';
import { plural } from '../core/text.ts';
import type { Choice } from '../loader/choose-parts.ts';
import { KNOWN_FILE, type Workspace } from '../loader/workspace.ts';
import type { ProbeOptions } from '../probe/probe-stage.ts';
import { runTiers } from '../run.ts';
import type { PolicyOptions } from '../sandbox/policy.ts';
import { realPath } from '../source/find-program.ts';
import { askGit } from '../source/git.ts';
import { reportPath } from '../source/paths.ts';
import type { Setting } from '../source/set-in-json.ts';
import { writeWhole } from '../source/write-whole.ts';
import { draftConfig, draftIgnoreLine, newFile, type Draft } from './files.ts';
import { findAction } from './find-action.ts';
import { UNKNOWN_ACTION, workflowText } from './workflow.ts';

export interface InitOptions extends PolicyOptions, Pick<ProbeOptions, 'onProgress'> {
  readonly signal: AbortSignal;
  /** Run the plugin as usual, and write nothing. */
  readonly dryRun?: boolean;
}

const WORKFLOW = '.github/workflows/skillgate.yml';

/** No machine would let the probe run these, so a gate that waited for them could never pass. */
const NEVER_RUN: readonly SkipKind[] = ['remote', 'model'];

/** `skillgate --init`: probes the plugin, and writes what fits it. It writes nothing until it knows all of that. */
export async function setUp({ base, parts: [{ workspace }] }: Choice, options: InitOptions): Promise<InitReport> {
  const { root, config } = workspace;
  const { env, signal, dryRun = false } = options;
  const plan = { tier1: { env }, probe: { ...options, catchInterrupt: () => signal } };
  const seen = await runTiers({ base: root, parts: [{ workspace }], rootless: [] }, plan);
  if (!seen.probe) throw new UsageError(seen.errors?.join('\n').replace(/^--probe: /, ''));
  const starter = await draftStarterCases(workspace, { ...options, onProgress: undefined });
  if (signal.aborted) throw new UsageError('interrupted; nothing was written');

  const { skipped, checked } = seen.probe;
  const hasParts = Object.values(checked).some(Boolean) || skipped.some(({ file }) => file !== '.');
  const hasCases = starter.text !== '' || hasCasesWithoutModel(workspace, options);
  const gate: readonly GatePart[] = config.release_gate ?? [
    ...(hasParts ? (['probe'] as const) : []),
    ...(hasCases ? (['cases'] as const) : []),
  ];
  const kinds = [...new Set(skipped.flatMap(({ kind, accepted }) => (accepted || !hasParts ? [] : kind)))];
  const accepted =
    !config.release_gate && !config.plugin_probe?.accept_skipped
      ? NEVER_RUN.filter((kind) => kinds.includes(kind))
      : [];
  const settings: Setting[] = [
    [['release_gate'], gate],
    ...(accepted.length > 0 ? [[['plugin_probe', 'accept_skipped'], accepted] as const] : []),
  ];
  const isOnline = options.online === true || kinds.includes('download');

  const top = (await askGit(root, ['rev-parse', '--show-toplevel'], env))?.trim() || root;
  const action = (await findAction(top, env)) ?? UNKNOWN_ACTION;
  const flags = gate.map((part) => `--${part}`);
  const folder = reportPath(realPath(top), realPath(root));
  const text = workflowText({ action, root: folder, flags, isOnline, hasJudge: hasJudge(workspace) });
  const workflow = newFile(join(top, WORKFLOW), 'checks for each pull request and each release tag', text);
  const cases =
    starter.text === '' ? undefined : newFile(join(root, starter.file), describeHolds(starter.holds), starter.text);
  const drafts: Draft[] = [
    ...(cases ? [cases] : []),
    ...(gate.length > 0 ? [draftConfig(workspace, settings)] : []),
    draftIgnoreLine(root),
    workflow,
  ];
  const files = drafts.map(({ path, holds, content }): InitFile => {
    const action = content === undefined ? 'kept' : existsSync(path) ? 'extended' : 'created';
    return { file: reportPath(base, path), action, holds };
  });
  for (const { path, content } of dryRun ? [] : drafts) if (content) writeWhole(path, reportPath(base, path), content);

  const run = ['skillgate --all', ...(isOnline ? ['--online'] : [])].join(' ');
  const unchecked = kinds.filter((kind) => !accepted.includes(kind) && kind !== 'download');
  const next = [
    cases?.content !== undefined && 'read the cases: they hold what the plugin does today, right or wrong',
    adviceOnFindings(seen, flags.includes('--probe')),
    unchecked.length > 0 &&
      `the probe cannot check everything here (${unchecked.join(', ')}); skillgate --probe says what it lacks`,
    workflow.content !== undefined &&
      action === UNKNOWN_ACTION &&
      `in ${WORKFLOW}, replace ${action} with the repository that you take skillgate from`,
    dryRun ? 'run this again without --dry-run' : `run the gate with: ${run}`,
  ].filter((step) => typeof step === 'string');
  return { verdict: 'pass', dryRun, files, warnings: starter.warnings, next };
}

function hasCasesWithoutModel(workspace: Workspace, { env }: InitOptions): boolean {
  try {
    return planWithoutModel(workspace, { env }).cases.length > 0;
  } catch (error) {
    if (error instanceof NoCaseToRun) return false;
    throw error;
  }
}

function adviceOnFindings({ tier1, probe }: Report, probes: boolean): string | undefined {
  const { length } = [...(tier1?.findings ?? []), ...(probe?.findings ?? [])].filter(
    ({ severity }) => severity !== 'info',
  );
  const accept = `skillgate ${probes ? '--probe ' : ''}--update-known`;
  const advice = `mend ${plural(length, 'finding')} that the gate would show, or keep them in ${KNOWN_FILE} with: ${accept}`;
  return length > 0 ? advice : undefined;
}
