import { commandLaunch } from '../../runtime/launch.ts';
import { whyNeverRan } from '../../runtime/never-ran.ts';
import type { Output } from '../case.ts';
import { describeRun, whyNoAnswer, type Turn } from './turn.ts';

/** Runs a line of a skill. The output's text is what the Bash tool would give: standard output, then standard error. */
export async function runCommand(line: string, { session, skill, signal, seconds }: Turn): Promise<Output> {
  const named = session.installed.plugin.documents.filter(({ name }) => name === skill);
  const document = named.find(({ kind }) => kind === 'skill') ?? named[0];
  const run = await session.run(commandLaunch(line, document, session), { signal, seconds });
  const { stdout, stderr } = run.exact();
  const seen = { text: [stdout, stderr].filter(Boolean).join('\n'), ...describeRun(line, run) };
  if (run.exitCode === 0) return seen;
  const neverRan = whyNeverRan(run);
  return {
    ...seen,
    error: whyNoAnswer(run, session),
    // Neither is the failure that a case with `exitSuccess: false` is about.
    fault: neverRan ? `the command never ran: ${neverRan.line}` : run.ending === 'timeout' ? run.cause : undefined,
    failure: run.cause ?? `the command exited with code ${run.exitCode}`,
  };
}
