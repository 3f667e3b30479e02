import { Option, type Command } from 'commander';
import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { UsageError } from '../../core/errors.ts';
import { EXIT, type FailOn } from '../../core/verdict.ts';
import { chooseParts, type Choice } from '../../loader/choose-parts.ts';
import type { Parsers } from '../../loader/programs/parsers.ts';
import type { Workspace } from '../../loader/workspace.ts';
import { runTiers, type TierPlan } from '../../run.ts';
import {
  addDriftOptions,
  driftOptionsFrom,
  hasDriftFlags,
  refuseDriftFlags,
  type DriftFlags,
} from '../drift-options.ts';
import { noSandboxOption, onlineOption } from '../flags.ts';
import {
  addMendingOptions,
  addScopeOptions,
  addStageOptions,
  lintOptionsFrom,
  probeOptionsFrom,
  refuseLintFlags,
  releaseOptionsFrom,
  type LintFlags,
} from '../lint-options.ts';
import { addOutputOptions, failOnOption, openConsole, publish, type OutputFlags } from '../output-options.ts';
import { progressLine, type Session } from '../session.ts';
import { addWorkspaceOptions, type WorkspaceFlags } from '../workspace-options.ts';

interface Flags extends WorkspaceFlags, OutputFlags, LintFlags, DriftFlags {
  readonly tier?: '1' | '2' | '3';
  readonly all?: boolean;
  readonly init?: boolean;
  readonly lsp?: boolean;
  readonly failOn: FailOn;
  readonly baseline?: string | true;
  readonly resume?: boolean;
}

/** The main command: `skillgate [SKILL | PATH...]`. */
export function addTiersCommand(program: Command, session: Session): void {
  program
    .description(
      'Lints a Claude Code plugin (Tier 1). It can also run the plugin in a sandbox, run its cases, check a release, and check its LLM judge for drift (Tier 2).',
    )
    .argument('[skill-or-path...]', 'one skill by name, or files and folders; write a lone folder with a slash')
    .optionsGroup('Setting up:')
    .option('--init', 'write what fits this plugin: starter cases, the release gate and a workflow')
    .option('--dry-run', 'with --init, --fix or Tier 2: show what would be done, and make no request and no change');
  addCheckOptions(program.optionsGroup('What to check, after linting:'));
  program.optionsGroup('The sandbox:').addOption(onlineOption()).addOption(noSandboxOption());
  addScopeOptions(program.optionsGroup('What to report on:'));
  addWorkspaceOptions(program);
  addMendingOptions(program.optionsGroup('While you work:'))
    .option('--lsp', 'serve an editor as a language server, on standard input and output')
    // Editors add these on their own.
    .addOption(new Option('--stdio').hideHelp())
    .addOption(new Option('--clientProcessId <id>').hideHelp());
  addOutputOptions(program.optionsGroup('The report:')).addOption(failOnOption().default('warning'));
  addDriftOptions(program.optionsGroup('Tier 2, the judge:'));
  program
    .optionsGroup('Reserved for Tier 3:')
    .option('--baseline [skill]', 'exits 3')
    .option('--resume', 'exits 3')
    .action((words: string[], flags: Flags) => runTiersCommand(words, flags, session));
}

const addCheckOptions = (command: Command): Command =>
  addStageOptions(command)
    .addOption(new Option('--cases', 'run every case that needs no model, replays included').conflicts('watch'))
    .option('--all', "the release gate: --release, what config's release_gate names, and Tier 2 if there are rubrics")
    .addOption(new Option('--tier <tier>', 'the tier to run (default: 1)').choices(['1', '2', '3']));

async function runTiersCommand(words: readonly string[], flags: Flags, session: Session): Promise<void> {
  if (flags.tier === '3' || flags.baseline !== undefined || flags.resume) {
    session.stderr.write('Tier 3 is reserved, and so are --baseline and --resume. Nothing was run.\n');
    session.exitCode = EXIT.reserved;
    return;
  }
  if (flags.lsp) return (await import('../language-server.ts')).serveOnStandardStreams(session);
  if (flags.all && flags.tier) throw new UsageError('give --all or --tier, not both');
  const { cwd, env } = session;
  const { paths, skill } = splitWords(words, flags, resolve(cwd, flags.root ?? '.'));
  const configFile = flags.config === undefined ? undefined : resolve(cwd, flags.config);
  const choice = chooseParts({ cwd, root: flags.root, paths, configFile, updateKnown: flags.updateKnown }, env);
  const [part, otherPart] = choice.parts;
  if (flags.init) return (await import('./init.ts')).runInitCommand(choice, { ...flags, skill }, session);
  if (otherPart && (flags.watch || flags.all || flags.cases || flags.tier === '2'))
    throw new UsageError(
      `--watch, --cases and Tier 2 take one root, but these paths are in ${part.workspace.root} and ${otherPart.workspace.root}`,
    );
  // With no Tier 1 to narrow, a name can only mean the rubric of that name.
  const rubric = flags.tier === '2' && skill !== undefined ? [skill, ...(flags.rubric ?? [])] : flags.rubric;
  const gate = flags.all ? (part.workspace.config.release_gate ?? []) : [];
  const probe = flags.probe || gate.includes('probe');
  const plan: TierPlan = {
    tier1: flags.tier === '2' ? refuseLintFlags(flags) : lintOptionsFrom({ ...flags, skill }, paths, session),
    release: releaseOptionsFrom(flags),
    probe: flags.dryRun ? undefined : probeOptionsFrom({ ...flags, probe }, session),
    // The gate's cases lie beside the config that names them.
    cases: gate.includes('cases')
      ? casesPlanFrom(part.workspace, flags, session)
      : flags.cases
        ? casesPlanFrom(choice.folder ?? part.workspace, flags, session)
        : undefined,
    tier2:
      flags.all || flags.tier === '2'
        ? { ...driftOptionsFrom({ ...flags, rubric }, session), isOptional: flags.all && !hasDriftFlags(flags) }
        : refuseDriftFlags(flags),
    inapplicable:
      probe && flags.dryRun ? [{ part: 'Probe', reason: "a dry run starts none of the plugin's code" }] : [],
    failOn: flags.failOn,
  };
  const run = async (current: Choice, parsers?: Parsers) => {
    const output = { ...flags, root: choice.base };
    const printer = await openConsole(output, session);
    const tier1 = plan.tier1 && { ...plan.tier1, parsers };
    await publish(await runTiers(current, { ...plan, tier1, onParts: printer?.onParts }), output, session, printer);
  };
  if (!flags.watch) return run(choice);
  const outputs = [flags.output, ...(flags.format ?? []).map(({ file }) => file)].flatMap((file) =>
    file === undefined ? [] : resolve(session.cwd, file),
  );
  const { watchWorkspace } = await import('../watch.ts');
  await watchWorkspace(part.workspace, { configFile, outputs }, session, (workspace, parsers) =>
    run({ ...choice, parts: [{ ...part, workspace }] }, parsers),
  );
}

function casesPlanFrom(workspace: Workspace, { sandbox, online, dryRun }: Flags, session: Session): TierPlan['cases'] {
  const onProgress = progressLine(session, 'Running', 'cases');
  // The last trace may hold outputs that were paid for.
  const trace = false;
  return {
    workspace,
    options: { env: session.env, sandbox, online, dryRun, trace, onProgress, signal: session.catchInterrupt() },
  };
}

/** A lone plain word is a skill's name, even when a folder has that name too. The paths come back absolute. */
function splitWords(words: readonly string[], flags: Flags, start: string): { paths: string[]; skill?: string } {
  const isPath = (word: string) => {
    if (/[\\/]|^\.\.?$/.test(word)) return true;
    const path = resolve(start, word);
    return existsSync(path) && (words.length > 1 || (word.includes('.') && statSync(path).isFile()));
  };
  const [skill = flags.skill, second = flags.skill] = words.filter((word) => !isPath(word));
  if (second !== undefined && !words.every(isPath))
    throw new UsageError(
      flags.skill === undefined
        ? `give one skill, not "${skill}" and "${second}"`
        : `give "${skill}" or --skill, not both`,
    );
  return { paths: words.filter(isPath).map((word) => resolve(start, word)), skill };
}
