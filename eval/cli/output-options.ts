import { InvalidArgumentError, Option, type Command } from 'commander';
import { basename, resolve } from 'node:path';
import { readVariable } from '../core/environment.ts';
import { messageOf, UsageError } from '../core/errors.ts';
import type { Report, Sections } from '../core/report.ts';
import { listChoices, printable } from '../core/text.ts';
import type { FailOn } from '../core/verdict.ts';
import type { Detail, RenderOptions } from '../reporters/reporter.ts';
import { reporters, type Format } from '../reporters/registry.ts';
import { leavesRoot, reportPath } from '../source/paths.ts';
import { writeWhole } from '../source/write-whole.ts';
import { checkWritable, planOutputs, type Output } from './output-plan.ts';
import type { Session, Stream, Terminal } from './session.ts';

export interface OutputFlags {
  readonly format?: readonly Output[];
  readonly output?: string;
  readonly quiet?: boolean;
  readonly verbose?: boolean;
  readonly root?: string;
  readonly failOn?: FailOn;
}

const FORMATS = listChoices(Object.keys(reporters));

const formatOption = new Option(
  '--format <format[=file]>',
  `${FORMATS}; repeat it to write several (default: console)`,
).argParser(addFormat);

function addFormat(text: string, earlier: readonly Output[] = []): Output[] {
  const [, format = '', file] = /^([^=]*)(?:=(.*))?$/s.exec(text) ?? [];
  if (!Object.hasOwn(reporters, format)) throw new InvalidArgumentError(`Give ${FORMATS}.`);
  return [...earlier, { format: format as Format, file }];
}

export const failOnOption = (): Option =>
  new Option('--fail-on <severity>', 'the least severity that exits non-zero').choices(['warning', 'critical']);

export const addOutputOptions = (command: Command): Command =>
  command
    .addOption(formatOption)
    .option('--output <file>', 'write the report to a file')
    .addOption(new Option('--quiet', 'list only what fails, and the summary').conflicts('verbose'))
    .option('--verbose', 'list INFO findings and other detail, and fold nothing');

/** Runs before a command's action, so that a paid result is not lost to a slip in an output path. */
export function checkOutputOptions(command: Command, { cwd }: Terminal): void {
  if (!command.options.includes(formatOption)) return;
  const { format, output } = command.opts<OutputFlags>();
  for (const { file } of planOutputs(format ?? [], output, cwd)) if (file !== undefined) checkWritable(file, cwd);
}

/** The console report, while a run is under way. */
export interface LiveConsole {
  readonly onParts: (sections: Sections) => void;
  end(report: Report): string;
}

/** Undefined when the console report goes to a file, or nowhere. */
export async function openConsole(flags: OutputFlags, session: Session): Promise<LiveConsole | undefined> {
  const outputs = planOutputs(flags.format ?? [], flags.output, session.cwd);
  if (!outputs.some(({ format, file }) => format === 'console' && file === undefined)) return undefined;
  const { ConsoleReport } = await import('../reporters/console/console.ts');
  const text = new ConsoleReport({ detail: detailOf(flags), color: wantsColor(session.stderr, session) });
  return { onParts: (sections) => session.stderr.write(text.next(sections)), end: (report) => text.end(report) };
}

const detailOf = ({ verbose, quiet }: OutputFlags): Detail => (verbose ? 'verbose' : quiet ? 'quiet' : 'normal');

/** Writes the report where the flags say, and takes its exit code. */
export async function publish(report: Report, flags: OutputFlags, session: Session, live?: LiveConsole): Promise<void> {
  const failures: string[] = [];
  const options = { detail: detailOf(flags), failOn: flags.failOn, rootPath: rootPathOf(flags, session) };
  for (const { format, file } of planOutputs(flags.format ?? [], flags.output, session.cwd)) {
    const stream = format === 'console' ? session.stderr : session.stdout;
    const render = live && format === 'console' && file === undefined ? live.end : await reporters[format]();
    const checkout = format === 'html' ? await checkoutOf(flags, session) : undefined;
    const text = render(report, { ...options, checkout, color: file === undefined && wantsColor(stream, session) });
    if (file === undefined) {
      stream.write(text);
      continue;
    }
    try {
      writeWhole(resolve(session.cwd, file), printable(file), text);
    } catch (error) {
      stream.write(text);
      failures.push(`${messageOf(error)}, so that report is printed above`);
    }
  }
  if (failures.length > 0) throw new UsageError(failures.join('\n'));
  session.exitCode = report.exitCode;
}

const wantsColor = (stream: Stream, { env }: Terminal): boolean =>
  !readVariable(env, 'NO_COLOR') && env.TERM !== 'dumb' && stream.isTTY;

/** GitHub reads paths from the repository's top, which is the working folder unless a step has moved. */
function rootPathOf({ root = '.' }: OutputFlags, { cwd, env }: Terminal): string | undefined {
  return [readVariable(env, 'GITHUB_WORKSPACE') ?? cwd, cwd]
    .map((base) => reportPath(base, resolve(cwd, root)))
    .find((path) => !leavesRoot(path));
}

async function checkoutOf({ root = '.' }: OutputFlags, { cwd, env }: Terminal): Promise<RenderOptions['checkout']> {
  const folder = resolve(cwd, root);
  const { askGit } = await import('../source/git.ts');
  return { folder: basename(folder), commit: (await askGit(folder, ['rev-parse', '--verify', 'HEAD'], env))?.trim() };
}
