import { InvalidArgumentError, type Command } from 'commander';
import { resolve } from 'node:path';
import type { SampleOptions } from '../../cases/make-sample.ts';
import type { CasesOptions } from '../../cases/run/run-cases.ts';
import type { GivenSettings } from '../../cases/settings.ts';
import { TARGET_NAMES } from '../../cases/targets/registry.ts';
import type { CasesReport } from '../../core/cases-report.ts';
import { listChoices, plural } from '../../core/text.ts';
import type { Workspace } from '../../loader/workspace.ts';
import { runGoldenCases } from '../../run.ts';
import { addModelOption, addProviderOption } from '../drift-options.ts';
import { names, noSandboxOption, onlineOption, repeated, wholeNumber } from '../flags.ts';
import { failOnOption } from '../output-options.ts';
import { progressLine, type Session, type Terminal } from '../session.ts';
import { addGroup, type CommonFlags } from '../subcommands.ts';

interface Flags
  extends
    CommonFlags,
    GivenSettings,
    Pick<CasesOptions, 'shard' | 'dryRun' | 'record' | 'stale' | 'provider' | 'model'> {
  readonly suite?: readonly string[];
  readonly case?: readonly string[];
  readonly module?: readonly string[];
  readonly pluginDir?: readonly string[];
  readonly requireSuites?: boolean;
  readonly run?: boolean;
}

const PATHS_HELP = 'files, folders or globs (default: evals/datasets, evals/cases and each __tests__ folder)';

function shardOf(text: string): CasesOptions['shard'] {
  const [, index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text)?.map(Number) ?? [];
  if (index < 1 || index > count) throw new InvalidArgumentError('Give I/N, with I from 1 to N.');
  return { index, count };
}

const addFilterOptions = (command: Command): Command =>
  command
    .option('--tags <tags>', 'only cases with any of these tags', names)
    .option('--suite <name>', 'only this suite, by name or file; repeat it for more', names)
    .option('--case <id>', 'only this case; repeat it for more', repeated)
    .option('--module <name>', "only this module's checks; repeat it for more", names)
    .option('--shard <i/n>', 'only every Nth case, from the Ith', shardOf);

function addRunOptions(command: Command): Command {
  command
    .option('--target <name>', `${listChoices(TARGET_NAMES)} (default: echo)`)
    .option('--target-url <url>', 'where the http target posts')
    .option('--target-command <command>', 'the shell command of the command target')
    .option('--target-model <model>', "the agent target's model")
    .option(
      '--plugin-dir <dir>',
      'a plugin for hook cases and the agent target (default: those under the root)',
      repeated,
    )
    .option('--allowed-tools <rule>', 'let the agent use this too, as in "Bash(git *)"; repeat it for more', repeated)
    .option('--timeout-seconds <n>', 'for each case (default: 30; hooks: 60; agent: 300)')
    .option('--max-output-tokens <n>', 'for each case (default: 512; agent: 32000)')
    .option('--max-turns <n>', 'for each case (default: 4; agent: 25)')
    .option('--max-total-tokens <n>', 'abort the run past this many tokens (default: 200000)')
    .option('--max-cost <dollars>', 'abort the run past this cost')
    .option('--max-cases <n>', 'do not run the cases beyond this many (default: 500)')
    .option('--min-pass-rate <share>', 'the gate, as 0.95 or 95% (default: 1)')
    .option('--repeat <n>', 'run each case this many times (default: 1)')
    .option('--min-case-rate <share>', 'the share of its runs that a case must pass (default: 1)')
    .option('--concurrency <n>', 'cases under way at once (default: 1)')
    .addOption(onlineOption())
    .addOption(noSandboxOption())
    .option('--fail-fast', 'stop at the first case that fails')
    .addOption(failOnOption());
  return addModelOption(addProviderOption(command));
}

function optionsFrom(paths: readonly string[], flags: Flags, { cwd, env }: Terminal): CasesOptions {
  const { suite: suites, case: cases, module: modules, pluginDir: pluginDirs } = flags;
  return { ...flags, dataset: paths.length > 0 ? paths : undefined, suites, cases, modules, pluginDirs, cwd, env };
}

async function runWith(workspace: Workspace, options: CasesOptions, terminal: Terminal): Promise<CasesReport> {
  const onProgress = progressLine(terminal, 'Running', 'cases');
  return runGoldenCases(workspace, { ...options, onProgress, signal: terminal.catchInterrupt() });
}

/** `skillgate cases run | list | validate | init | sample`. */
export function addCasesCommand(program: Command, session: Session): void {
  const { add, run } = addGroup(
    program,
    session,
    'cases',
    'run, list and validate golden cases, and keep their outputs as samples',
  );

  add('run', 'run the cases, and gate on their pass rate', addFilterOptions, addRunOptions)
    .argument('[path...]', PATHS_HELP)
    .option('--dry-run', 'show the plan, and run nothing')
    .option('--record', "with the agent target, keep each passing case's turns in evals/recordings")
    .option('--stale', 'with --record, pay only for the cases whose recording is stale or missing')
    .option('--trace', 'write the trace (default)')
    .option('--no-trace', 'write no trace, and compare with none')
    .option('--trace-path <file>', 'where the trace goes (default: .evals/last-run.jsonl)')
    .action((paths: string[], flags: Flags) =>
      run(flags, async (workspace) => ({
        cases: await runWith(workspace, optionsFrom(paths, flags, session), session),
      })),
    );

  add('list', 'list the cases, and what has no suite or no case', addFilterOptions)
    .argument('[path...]', PATHS_HELP)
    .option('--require-suites', 'exit 1 when a skill or module has no suite')
    .action((paths: string[], flags: Flags) =>
      run(flags, async (workspace) => {
        const { listCases } = await import('../../cases/list/list-cases.ts');
        return { caseList: await listCases(workspace, optionsFrom(paths, flags, session)) };
      }),
    );

  add('validate', 'check one case file, wherever it is', addRunOptions)
    .argument('<file>')
    .option('--run', 'run all its cases too, with no trace')
    .action((file: string, flags: Flags) =>
      run(flags, async (workspace) => {
        const { validateCases } = await import('../../cases/list/list-cases.ts');
        const caseList = validateCases(workspace, resolve(session.cwd, file));
        if (!flags.run) return { caseList };
        const options = { ...optionsFrom([file], flags, session), tags: [], trace: false };
        const report = await runWith(workspace, options, session);
        return { cases: { ...report, warnings: [...new Set([...caseList.warnings, ...report.warnings])] } };
      }),
    );

  add('init [file]', "run the plugin's hooks, scripts and servers, and write what they do as starter cases")
    .option('--plugin <name>', 'only this plugin')
    .option('--from <transcript...>', "give the hooks the calls and prompts of your own sessions' files or folders")
    .addOption(onlineOption())
    .addOption(noSandboxOption())
    .action((file: string | undefined, flags: CommonFlags & { plugin?: string; from?: string[]; sandbox: boolean }) =>
      run(flags, async (workspace) => {
        const { writeStarterCases } = await import('../../cases/starter/starter-cases.ts');
        const { cwd, env, stderr } = session;
        const show = (text: string) => void (stderr.isTTY && stderr.write(`\r\u001b[K${text}`));
        const caseList = await writeStarterCases(workspace, {
          ...flags,
          env,
          file: file && resolve(cwd, file),
          from: flags.from?.map((path) => resolve(cwd, path)),
          signal: session.catchInterrupt(),
          onProgress: (done) => show(`Tried ${plural(done, 'input')}`),
        }).finally(() => show(''));
        return { caseList };
      }),
    );

  add('sample <case>', "save a case's output from the trace as a calibration sample")
    .requiredOption('--score <n>', "what the output is worth, on the rubric's scale")
    .option('--rubric <name>', 'the rubric that it is a sample of (default: the one that judged it)')
    .option('--run <n>', 'which run of a repeated case (default: the one that the report shows)', wholeNumber(1))
    .option('--trace-path <file>', 'the trace (default: .evals/last-run.jsonl)')
    .action((id: string, flags: CommonFlags & Omit<SampleOptions, 'id' | 'env'>) =>
      run(flags, async (workspace) => {
        const { makeSample } = await import('../../cases/make-sample.ts');
        return { sample: makeSample(workspace, { ...flags, id, cwd: session.cwd, env: session.env }) };
      }),
    );
}
