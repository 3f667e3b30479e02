import { isRecord } from '../../core/objects.ts';
import { isWithin } from '../../source/paths.ts';
import type { OffsetProblem } from '../../source/scripts/outcome.ts';
import type { FileUse, Snippet } from '../../source/scripts/shell/file-use.ts';
import { isKnown } from '../../source/scripts/shell/values.ts';
import { offsetInString } from '../../source/string-value.ts';
import { followShell } from './follow-shell.ts';
import type { CommandLine } from './model.ts';
import { packageIn } from './node-modules.ts';
import { parseCommand } from './parse-command.ts';
import { BRINGS_PACKAGES, type LoadContext, type PendingScript } from './program-log.ts';
import { unmounted } from './resolve-path.ts';

/** Quotes, a space after a bare name or a script's name, or an option. A space elsewhere may be part of a path. */
const LINE = /^["']|^[\w.-]+\s|\s(-|\$\{)|(\/(node|python3?|bash|sh|env)|\.(sh|py|[cm]?[jt]s))\s+\S/;

/** Records a command, and gives the scripts that it starts. */
export async function followCommand(
  context: LoadContext,
  line: CommandLine,
  folder: string,
  from = line.file.path,
): Promise<PendingScript[]> {
  const { log } = context;
  const isLine = line.form === 'exec' && LINE.test(line.text.replace(/:-[^}]{0,1000}\}/g, '}'));
  if (line.inExample || isLine) {
    log.commands.push({ ...line, isLine, problems: [] });
    return [];
  }
  const parsed = parseCommand(line, folder, context.parsers);
  const problems: OffsetProblem[] = parsed.status === 'invalid' ? [parsed] : [];
  log.commands.push({ ...line, facts: parsed.status === 'parsed' ? parsed : undefined, problems });
  if (parsed.status === 'skipped') log.skip(line.file.path, parsed.reason);
  if (parsed.status !== 'parsed') return [];

  const env = line.owner?.get('env').value;
  const managed = [line.text, ...(isRecord(env) ? Object.keys(env) : [])].some((text) => BRINGS_PACKAGES.test(text));
  const pending = followShell(
    context,
    parsed,
    line.file,
    { role: 'run', from, command: line, folder: '.', managed },
    line,
  );
  for (const snippet of parsed.snippets) problems.push(...(await checkSnippet(context, line, snippet)));
  for (const task of parsed.tasks) pending.push(...(await followTask(context, line, task, from)));
  return pending;
}

async function checkSnippet(
  { parsers, log }: LoadContext,
  line: CommandLine,
  { interpreter, value, offset }: Snippet,
): Promise<OffsetProblem[]> {
  // The host may paste arguments into an inline command.
  if (!isKnown(value) || (line.launcher === 'inline' && value.includes('$'))) return [];
  const parsed = await parsers.snippet(interpreter, value);
  if (parsed?.status === 'skipped') log.skip(line.file.path, parsed.reason);
  return parsed?.status === 'invalid' ? [{ offset, message: `in the code for ${interpreter}, ${parsed.message}` }] : [];
}

async function followTask(
  context: LoadContext,
  line: CommandLine,
  task: FileUse,
  from: string,
): Promise<PendingScript[]> {
  const { plugin, reader, log } = context;
  const folder = unmounted(task.path);
  if (folder === undefined || plugin.kind !== 'plugin' || !isWithin(plugin.folder, folder)) return [];
  const data = packageIn(reader, folder)?.get('scripts').get(task.value);
  if (data?.string === undefined || !log.isNew(`task ${folder} ${task.value}`)) return [];
  const offsetOf = (offset: number) => offsetInString(data, offset);
  return followCommand(
    context,
    { ...line, form: 'task', file: data.file, text: data.string, data, offsetOf },
    task.path,
    from,
  );
}
