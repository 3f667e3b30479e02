import { Option, type Command } from 'commander';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { readVariable } from '../core/environment.ts';
import { messageOf, UsageError } from '../core/errors.ts';
import type { Report } from '../core/report.ts';
import { reporters, type Format } from '../reporters/registry.ts';
import type { Session } from './session.ts';

export interface OutputFlags {
  readonly format: Format;
  readonly output?: string;
  readonly verbose?: boolean;
}

export const addOutputOptions = (command: Command): Command =>
  command
    .addOption(new Option('--format <format>', 'the report format').choices(Object.keys(reporters)).default('console'))
    .option('--output <file>', 'write the report to a file')
    .option('--verbose', 'list INFO findings and other detail');

/** Writes the report where the flags say, and takes its exit code. */
export async function publish(report: Report, flags: OutputFlags, session: Session): Promise<void> {
  const stream = flags.format === 'console' ? session.stderr : session.stdout;
  const color = flags.output === undefined && stream.isTTY && !readVariable(session.env, 'NO_COLOR');
  const render = await reporters[flags.format]();
  const text = render(report, { color, detail: flags.verbose ? 'verbose' : 'normal' });
  if (flags.output === undefined) stream.write(text);
  else {
    const file = resolve(session.cwd, flags.output);
    try {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, text);
    } catch (error) {
      stream.write(text);
      throw new UsageError(`cannot write ${flags.output}: ${messageOf(error)}`);
    }
  }
  session.exitCode = report.exitCode;
}
