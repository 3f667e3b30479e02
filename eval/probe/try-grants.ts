// Checked against Claude Code 2.1.358, by test/e2e/skill-commands.test.ts.
import { join } from 'node:path';
import type { Environment } from '../core/environment.ts';
import { MANIFEST_FILE } from '../core/host/files.ts';
import { isRecord, listIn } from '../core/objects.ts';
import type { GrantedCommand } from '../lint/granted-commands.ts';
import { entriesOf } from '../lint/field-values.ts';
import type { GrantTrial, Skip } from '../lint/rules/probe/evidence.ts';
import { claudeProgram, PRINT_FLAGS, readSession } from '../process/claude-code.ts';
import { replaceInBody } from '../runtime/launch.ts';
import { INERT, MOST_SECONDS, QUIET, whyNoSession } from './load-in-host.ts';
import { callingBash, idOfCall } from './stand-in.ts';
import { inBrief, type Testbed } from './testbed.ts';

/**
 * Has Claude Code judge each command under its document's `allowed-tools`. A command of ours, with the same grants,
 * stands in for each document, so that no inline command runs. A stand-in for the model makes the calls, and the shell
 * that would run them does nothing.
 */
export async function tryGrants(
  byDocument: readonly (readonly GrantedCommand[])[],
  { session, signal, inTurn }: Testbed,
  user: Environment,
): Promise<GrantTrial[] | Skip> {
  const calls = byDocument.map((commands, index) => {
    const [{ document }] = commands as [GrantedCommand];
    const fill = (line: string) => replaceInBody(line, document, session);
    const grants = entriesOf(document.fields.get('allowed-tools')).map((entry) => fill(entry.text));
    const page = `---\nallowed-tools: ${JSON.stringify(grants)}\n---\nskillgate-grants-${index}\n`;
    session.write(join(session.root, '.skillgate', `${index}.md`), page);
    return commands.map(({ line }) => fill(line));
  });
  session.write(join(session.root, MANIFEST_FILE), JSON.stringify({ name: 'skillgate', commands: './.skillgate' }));
  const url = session.serve(callingBash((request) => calls[Number(/skillgate-grants-(\d+)/.exec(request)?.[1])]));
  const runs = await Promise.all(
    byDocument.map((_, index) => {
      const launch = {
        program: claudeProgram(user),
        args: [...PRINT_FLAGS, ...INERT, '--plugin-dir', session.root, '--permission-mode', 'default'],
        env: { ...QUIET, ANTHROPIC_BASE_URL: url, CLAUDE_CODE_SHELL_PREFIX: 'true' },
        input: `/skillgate:${index}`,
      };
      return inTurn(() => session.run(launch, { signal, seconds: MOST_SECONDS }));
    }),
  );
  const trials: GrantTrial[] = [];
  for (const [index, run] of runs.entries()) {
    const { events, result } = readSession(run.stdout);
    const blocks = events.flatMap(({ message }) => (isRecord(message) ? listIn(message.content) : [])).filter(isRecord);
    const denied = listIn(result?.permission_denials).map((each) => isRecord(each) && each.tool_use_id);
    for (const [call, command] of (byDocument[index] ?? []).entries()) {
      const outcome = blocks.find(({ tool_use_id: id }) => id === idOfCall(call));
      if (!result || !outcome) return { kind: 'host', reason: inBrief(whyNoSession(run)) };
      trials.push({ ...command, asks: denied.includes(idOfCall(call)) ? inBrief(String(outcome.content)) : undefined });
    }
  }
  return trials;
}
