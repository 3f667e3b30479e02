import type { Config } from '../core/config.ts';
import type { Environment } from '../core/environment.ts';
import type { Location } from '../core/lint-report.ts';
import { OUTSIDE_WINDOWS_1252 } from '../core/platforms.ts';
import { quote } from '../core/text.ts';
import { grantedCommandsOf } from '../lint/granted-commands.ts';
import type { Evidence, InlineTrial, Skip } from '../lint/rules/probe/evidence.ts';
import type { Document, DocumentedCommand, Plugin } from '../loader/model.ts';
import { commandLaunch } from '../runtime/launch.ts';
import { whatWasWithheld, type Observation } from '../runtime/observation.ts';
import { readFailure, type StartFailure } from '../runtime/script-failure.ts';
import { commandsByScript, fetchesPackages, startScript, type ScriptStart } from '../runtime/script-starts.ts';
import { locate } from '../source/location.ts';
import { nameOf } from '../source/paths.ts';
import { saidBy } from './diagnose.ts';
import { inBrief, type Testbed } from './testbed.ts';
import { tryGrants } from './try-grants.ts';
import type { WithTestbed } from './try-parts.ts';

export interface SkillsResult extends Pick<Evidence, 'scripts' | 'inline' | 'grants'> {
  readonly skips: readonly (Skip & { readonly at: Location })[];
}

export interface SkillSetting extends Pick<Testbed, 'inTurn'> {
  readonly withTestbed: WithTestbed;
  readonly config: Config;
  /** The user's, in which Claude Code is looked for. */
  readonly env: Environment;
}

/**
 * Starts each script that these documents tell the model to run, and each of their inline commands. Has Claude Code
 * judge the commands that they mean to grant.
 */
export async function trySkills(
  plugin: Plugin,
  documents: readonly Document[],
  { withTestbed, inTurn, config, env }: SkillSetting,
): Promise<SkillsResult> {
  const isForWindows = Boolean(config.portability?.platforms?.includes('windows'));
  const alone = <T>(use: (testbed: Testbed) => Promise<T>) => inTurn(() => withTestbed(false, use));
  const byScript = commandsByScript(plugin.documented.filter(({ document }) => documents.includes(document)));
  const withInline = documents.filter(({ file }) =>
    plugin.programs.commands.some((each) => each.launcher === 'inline' && each.file === file),
  );
  const startsOfScripts = byScript.map((commands) => alone((testbed) => tryScript(commands, testbed, isForWindows)));
  const ofInline = withInline.map((document) => alone((testbed) => tryInline(document, testbed)));
  const granted = documents.map((document) => grantedCommandsOf(document, plugin)).filter(({ length }) => length > 0);
  const ofGrants = granted.length > 0 ? withTestbed(false, (testbed) => tryGrants(granted, testbed, env)) : [];
  // Nothing may still be opening a session when the caller closes the installation.
  await Promise.allSettled([...startsOfScripts, ...ofInline, ofGrants]);
  const grants = await ofGrants;
  const scripts = await Promise.all(startsOfScripts);
  const inline = (await Promise.all(ofInline)).flat();
  const skips = [
    ...scripts.flat().flatMap((start) => (start.failure?.kind === 'lack' ? skipOf(start, start.failure.line) : [])),
    ...inline.flatMap(({ command, skip }) =>
      skip ? { ...skip, reason: `inline command: ${skip.reason}`, at: locate(command.file, command.offsetOf(0)) } : [],
    ),
    ...granted.flatMap(([first]) =>
      first && 'reason' in grants
        ? { ...grants, reason: `allowed-tools: ${grants.reason}`, at: first.document.fields.get('allowed-tools').at }
        : [],
    ),
  ];
  return { scripts, inline, grants: 'reason' in grants ? [] : grants, skips };
}

function skipOf({ command }: ScriptStart, said: string): SkillsResult['skips'][number] {
  const { file, offset, script } = command;
  const kind = fetchesPackages(command) ? 'download' : 'program';
  const reason = `script ${quote(nameOf(script.path))}: it needs a program or a package: ${inBrief(said)}`;
  return { kind, reason, at: locate(file, offset) };
}

async function tryScript(
  commands: readonly DocumentedCommand[],
  testbed: Testbed,
  isForWindows: boolean,
): Promise<ScriptStart[]> {
  const { plugin, session, signal, seconds } = testbed;
  const starts = await startScript(commands, plugin, session, testbed);
  const start =
    isForWindows && starts.find(({ run }) => run.exitCode !== null && OUTSIDE_WINDOWS_1252.test(run.stdout));
  if (!start) return starts;
  // This is what Python on Windows takes for a pipe.
  const launch = commandLaunch(start.line, start.command.document, session);
  const run = await session.run({ ...launch, env: { ...launch.env, PYTHONIOENCODING: 'cp1252' } }, { signal, seconds });
  const failure = readFailure(run, plugin);
  return failure?.kind === 'encoding' ? [...starts, { ...start, run, failure }] : starts;
}

/** In the order of the file, since one may prepare the next. */
async function tryInline(document: Document, { plugin, session, signal, seconds }: Testbed): Promise<InlineTrial[]> {
  const trials: InlineTrial[] = [];
  for (const command of plugin.programs.commands) {
    if (command.launcher !== 'inline' || command.file !== document.file || command.form === 'task') continue;
    // Tier 1 reports a command that was meant only to be shown.
    if (command.inExample) continue;
    if (command.form === 'powershell') {
      trials.push({ command, skip: { kind: 'other', reason: 'it is for PowerShell' } });
      continue;
    }
    // With no arguments, the host leaves `$1` as it is.
    const text = command.text.replace(/\$ARGUMENTS(?:\[\d+\])?/g, '');
    const run = await session.run(commandLaunch(text, document, session), { signal, seconds });
    const failure = readFailure(run, plugin);
    const said = failure?.line ?? saidBy(run);
    const takesArguments = /\$(?:ARGUMENTS|\d)/.test(command.text);
    const skip = whyNoVerdict(run, failure, seconds);
    trials.push({ command, exitCode: run.exitCode, said: inBrief(said), failure, takesArguments, skip });
  }
  return trials;
}

function whyNoVerdict(run: Observation, failure: StartFailure | undefined, seconds: number): Skip | undefined {
  if (run.exitCode === 0 || failure?.kind === 'crash') return undefined;
  if (failure?.kind === 'lack')
    return { kind: 'program', reason: `it needs a program or a package: ${inBrief(failure.line)}` };
  return (
    whatWasWithheld(run) ??
    (run.ending === 'timeout' ? { kind: 'other', reason: `it had not ended after ${seconds} s` } : undefined)
  );
}

/** For the report: how many ran to a result. A kind that the plugins lack is left out. */
export function countSkillRuns(evidence: readonly Evidence[]): Record<string, number> {
  const counts = {
    scripts: evidence.flatMap(({ scripts }) => scripts).filter(([first]) => first?.failure?.kind !== 'lack'),
    documentedCommands: evidence
      .flatMap(({ scripts }) => scripts.flat())
      .filter(({ failure }) => failure?.kind !== 'lack' && failure?.kind !== 'encoding'),
    inlineCommands: evidence.flatMap(({ inline }) => inline).filter(({ skip }) => !skip),
    permissionChecks: evidence.flatMap(({ grants }) => grants),
  };
  return Object.fromEntries(
    Object.entries(counts).flatMap(([kind, { length }]) => (length > 0 ? [[kind, length]] : [])),
  );
}
