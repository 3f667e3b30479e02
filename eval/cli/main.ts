import { Command, CommanderError } from 'commander';
import { UsageError } from '../core/errors.ts';
import { EXIT, type ExitCode } from '../core/verdict.ts';
import { addCasesCommand } from './commands/cases.ts';
import { addJudgeCommand } from './commands/judge.ts';
import { addRulesCommand } from './commands/rules.ts';
import { addScanPiiCommand } from './commands/scan-pii.ts';
import { addTiersCommand } from './commands/tiers.ts';
import { refuseEarlyFlags } from './flags.ts';
import { checkOutputOptions } from './output-options.ts';
import { refuse, type Session, type Terminal } from './session.ts';
import packageJson from '../../package.json' with { type: 'json' };

const COMMANDS = [addTiersCommand, addRulesCommand, addJudgeCommand, addCasesCommand, addScanPiiCommand];

const HELP_FOOTER = `
Examples:
  skillgate                               lint the plugin in this folder
  skillgate --init                        set up starter cases, the release gate and CI
  skillgate feature-design                lint one skill
  skillgate --new-since origin/main       lint, and report only what this branch adds
  skillgate --probe                       lint, then run the plugin in a sandbox
  skillgate --release                     lint, then check that users get the changes
  skillgate --tier 2 --dry-run            plan the drift check, with its cost
  skillgate --all                         the whole release gate
  skillgate --format html=report.html     write the report page as well

Exit codes:
  0  everything asked for ran and passed, or a --dry-run has a valid plan
  1  a CRITICAL finding, drift, or a failed case gate
  2  only warnings, or no verdict: bad usage, no key, something left unchecked
  3  Tier 3, --baseline or --resume, which are reserved`;

/** Runs one command line and gives its exit code. Only a bug of ours makes it throw. */
export async function main(args: readonly string[], terminal: Terminal): Promise<ExitCode> {
  const session: Session = { ...terminal, exitCode: EXIT.noVerdict };
  const program = new Command('skillgate')
    .version(packageJson.version)
    .enablePositionalOptions()
    .addHelpText('after', HELP_FOOTER)
    .exitOverride()
    .hook('preAction', (_, command) => checkOutputOptions(command, terminal))
    .hook('preAction', refuseEarlyFlags)
    .configureOutput({
      writeOut: (text) => terminal.stdout.write(text),
      writeErr: (text) => terminal.stderr.write(text),
    });
  for (const add of COMMANDS) add(program, session);

  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.pass : EXIT.noVerdict;
    if (!(error instanceof UsageError)) throw error;
    refuse(error, session);
  }
  return session.exitCode;
}
