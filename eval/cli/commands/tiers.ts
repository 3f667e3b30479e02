import { Option, type Command } from 'commander';
import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { UsageError } from '../../core/errors.ts';
import { EXIT, type FailOn } from '../../core/verdict.ts';
import { chooseParts, type Choice } from '../../loader/choose-parts.ts';
import type { Parsers } from '../../loader/programs/parsers.ts';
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
import { addWorkspaceOptions, type WorkspaceFlags } from '../workspace-options.ts';

interface Flags extends WorkspaceFlags, OutputFlags, LintFlags, DriftFlags {
  readonly tier?: '1' | '2' | '3';
  readonly all?: boolean;
  readonly lsp?: boolean;
  readonly failOn: FailOn;
  readonly baseline?: string | true;
  readonly resume?: boolean;
}

/** The main command: `skillgate [SKILL | PATH...]`. */
export function addTiersCommand(program: Command, session: Session): void {
  program
    .description(
      'Lints a Claude Code plugin (Tier 1). It can also run its hooks and servers, check a release, and check its LLM judge for drift (Tier 2).',
    )
    .argument('[skill-or-path...]', 'one skill by name, or files and folders; write a lone folder with a slash')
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
    .action((words: string[], flags: Flags) => runTiersCommand(words, flags, session));
}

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
  if (otherPart && (flags.watch || flags.all || flags.tier === '2'))
    throw new UsageError(
      `--watch and Tier 2 take one root, but these paths are in ${part.workspace.root} and ${otherPart.workspace.root}`,
    );
  // With no Tier 1 to narrow, a name can only mean the rubric of that name.
  const rubric = flags.tier === '2' && skill !== undefined ? [skill, ...(flags.rubric ?? [])] : flags.rubric;
  const plan = {
    tier1: flags.tier === '2' ? refuseLintFlags(flags) : lintOptionsFrom({ ...flags, skill }, paths, session),
    release: releaseOptionsFrom(flags),
    probe: probeOptionsFrom(flags, session),
    tier2: flags.all || flags.tier === '2' ? driftOptionsFrom({ ...flags, rubric }, session) : refuseDriftFlags(flags),
    failOn: flags.failOn,
  };
  const run = async (current: Choice, parsers?: Parsers) =>
    publish(
      await runTiers(current, { ...plan, tier1: plan.tier1 && { ...plan.tier1, parsers } }),
      { ...flags, root: choice.base },
      session,
    );
  if (!flags.watch) return run(choice);
  const outputs = [flags.output, ...(flags.format ?? []).map(({ file }) => file)].flatMap((file) =>
    file === undefined ? [] : resolve(session.cwd, file),
  );
  const { watchWorkspace } = await import('../watch.ts');
  await watchWorkspace(part.workspace, { configFile, outputs }, session, (workspace, parsers) =>
    run({ ...choice, parts: [{ ...part, workspace }] }, parsers),
  );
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
