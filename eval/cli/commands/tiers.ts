import { Option, type Command } from 'commander';
import { resolve } from 'node:path';
import { UsageError } from '../../core/errors.ts';
import { EXIT, type FailOn } from '../../core/verdict.ts';
import type { Parsers } from '../../loader/programs/parsers.ts';
import type { Workspace } from '../../loader/workspace.ts';
import { runTiers } from '../../run.ts';
import { addDriftOptions, driftOptionsFrom, refuseDriftFlags, type DriftFlags } from '../drift-options.ts';
import {
  addLintOptions,
  lintOptionsFrom,
  probeOptionsFrom,
  refuseLintFlags,
  releaseOptionsFrom,
  type LintFlags,
} from '../lint-options.ts';
import { addOutputOptions, failOnOption, publish, type OutputFlags } from '../output-options.ts';
import type { Session } from '../session.ts';
import { addWorkspaceOptions, workspaceFrom, type WorkspaceFlags } from '../workspace-options.ts';

interface Flags extends WorkspaceFlags, OutputFlags, LintFlags, DriftFlags {
  readonly tier?: '1' | '2' | '3';
  readonly all?: boolean;
  readonly lsp?: boolean;
  readonly failOn: FailOn;
  readonly baseline?: string | true;
  readonly resume?: boolean;
}

/** The main command: `skillgate [SKILL | PATH]`. */
export function addTiersCommand(program: Command, session: Session): void {
  program
    .description('Lints a Claude Code plugin (Tier 1) and checks its LLM judge for drift (Tier 2).')
    .argument('[skill-or-path]', 'one skill by name, or a path: a word with a slash, or "."')

    .addOption(new Option('--tier <tier>', 'the tier to run (default: 1)').choices(['1', '2', '3']))
    .option('--all', 'run Tier 1, the release check, then Tier 2')
    .addOption(failOnOption().default('warning'));
  program
    .option('--lsp', 'serve an editor as a language server, on standard input and output')
    // Editors add these on their own.
    .addOption(new Option('--stdio').hideHelp())
    .addOption(new Option('--clientProcessId <id>').hideHelp());
  addWorkspaceOptions(program);
  addLintOptions(program);
  addOutputOptions(program);
  addDriftOptions(program);
  program
    .option('--baseline [skill]', 'reserved for Tier 3')
    .option('--resume', 'reserved for Tier 3')
    .action((target: string | undefined, flags: Flags) => runTiersCommand(target, flags, session));
}

async function runTiersCommand(target: string | undefined, flags: Flags, session: Session): Promise<void> {
  if (flags.tier === '3' || flags.baseline !== undefined || flags.resume) {
    session.stderr.write('Tier 3 is reserved, and so are --baseline and --resume. Nothing was run.\n');
    session.exitCode = EXIT.reserved;
    return;
  }
  if (flags.lsp) return (await import('../language-server.ts')).serveOnStandardStreams(session);
  if (flags.all && flags.tier) throw new UsageError('give --all or --tier, not both');
  const { root, skill } = splitTarget(target, flags);
  const workspace = workspaceFrom({ ...flags, root }, session);
  // With no Tier 1 to narrow, a name can only mean the rubric of that name.
  const rubric = flags.tier === '2' && skill !== undefined ? [skill, ...(flags.rubric ?? [])] : flags.rubric;
  const plan = {
    tier1: flags.tier === '2' ? refuseLintFlags(flags) : lintOptionsFrom({ ...flags, skill }, session),
    release: releaseOptionsFrom(flags),
    probe: probeOptionsFrom(flags, session),
    tier2: flags.all || flags.tier === '2' ? driftOptionsFrom({ ...flags, rubric }, session) : refuseDriftFlags(flags),
    failOn: flags.failOn,
  };
  const run = async (current: Workspace, parsers?: Parsers) =>
    publish(
      await runTiers(current, { ...plan, tier1: plan.tier1 && { ...plan.tier1, parsers } }),
      { ...flags, root },
      session,
    );
  if (!flags.watch) return run(workspace);
  const outputs = [flags.output, ...(flags.format ?? []).map(({ file }) => file)].flatMap((file) =>
    file === undefined ? [] : resolve(session.cwd, file),
  );
  const configFile = flags.config && resolve(session.cwd, flags.config);
  const { watchWorkspace } = await import('../watch.ts');
  await watchWorkspace(workspace, { configFile, outputs }, session, run);
}

function splitTarget(target: string | undefined, { root, skill }: Flags): { root?: string; skill?: string } {
  if (target === undefined) return { root, skill };
  const isPath = /[\\/]|^\.\.?$/.test(target);
  if ((isPath ? root : skill) !== undefined)
    throw new UsageError(`give "${target}" or ${isPath ? '--root' : '--skill'}, not both`);
  return isPath ? { root: target, skill } : { root, skill: target };
}
