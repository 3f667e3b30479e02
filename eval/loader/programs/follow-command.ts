import { isRecord } from '../../core/objects.ts';
import { isWithin } from '../../source/paths.ts';
import type { OffsetProblem } from '../../source/scripts/outcome.ts';
import type { FileUse, Snippet } from '../../source/scripts/shell/file-use.ts';
import { isKnown } from '../../source/scripts/shell/values.ts';
import { offsetInString } from '../../source/string-value.ts';
import { followShell } from './follow-shell.ts';
import type { CommandLine } from './model.ts';
import { unmounted } from './mount.ts';
import { packageIn } from './node-modules.ts';
import { parseCommand } from './parse-command.ts';
import type { Lead, Survey } from './route.ts';
import { BRINGS_PACKAGES } from './script-book.ts';

/** Quotes, a space after a bare name or a script's name, or an option. A space elsewhere may be part of a path. */
const LINE = /^["']|^[\w.-]+\s|\s(-|\$\{)|(\/(node|python3?|bash|sh|env)|\.(sh|py|[cm]?[jt]s))\s+\S/;

/** Records a command, and gives the scripts that it starts. */
export async function followCommand(
  survey: Survey,
  line: CommandLine,
  folder: string,
  from = line.file.path,
): Promise<Lead[]> {
  const { book } = survey;
  const isLine = line.form === 'exec' && LINE.test(line.text.replace(/:-[^}]{0,1000}\}/g, '}'));
  if (line.inExample || isLine) {
    book.commands.push({ ...line, isLine, problems: [] });
    return [];
  }
  const parsed = parseCommand(line, folder);
  const problems: OffsetProblem[] = parsed.status === 'invalid' ? [parsed] : [];
  book.commands.push({ ...line, facts: parsed.status === 'parsed' ? parsed : undefined, problems });
  if (parsed.status === 'skipped') book.skip(line.file.path, parsed.reason);
  if (parsed.status !== 'parsed') return [];

  const env = line.owner?.get('env').value;
  const managed = [line.text, ...(isRecord(env) ? Object.keys(env) : [])].some((text) => BRINGS_PACKAGES.test(text));
  const leads = followShell(
    survey,
    parsed,
    line.file,
    { role: 'run', from, command: line, folder: '.', managed },
    line,
  );
  for (const snippet of parsed.snippets) problems.push(...(await checkSnippet(survey, line, snippet)));
  for (const task of parsed.tasks) leads.push(...(await followTask(survey, line, task, from)));
  return leads;
}

async function checkSnippet(
  { parsers, book }: Survey,
  line: CommandLine,
  { interpreter, value, offset }: Snippet,
): Promise<OffsetProblem[]> {
  // The host may paste arguments into an inline command.
  if (!isKnown(value) || (line.launcher === 'inline' && value.includes('$'))) return [];
  const parsed = await parsers.snippet(interpreter, value);
  if (parsed?.status === 'skipped') book.skip(line.file.path, parsed.reason);
  return parsed?.status === 'invalid' ? [{ offset, message: `in the code for ${interpreter}, ${parsed.message}` }] : [];
}

async function followTask(survey: Survey, line: CommandLine, task: FileUse, from: string): Promise<Lead[]> {
  const { plugin, reader, book } = survey;
  const folder = unmounted(task.path);
  if (folder === undefined || plugin.kind !== 'plugin' || !isWithin(plugin.folder, folder)) return [];
  const data = packageIn(reader, folder)?.get('scripts').get(task.value);
  if (data?.string === undefined || !book.isNew(`task ${folder} ${task.value}`)) return [];
  const offsetOf = (offset: number) => offsetInString(data, offset);
  return followCommand(
    survey,
    { ...line, form: 'task', file: data.file, text: data.string, data, offsetOf },
    task.path,
    from,
  );
}
