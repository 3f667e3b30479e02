import { createReadStream, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { codeOf, UsageError } from '../../core/errors.ts';
import { listIn, parseObject, recordIn, type JsonObject } from '../../core/objects.ts';
import { byCodePoint, plural } from '../../core/text.ts';
import { describeAccessError } from '../../source/source-file.ts';

/** A tool call or a prompt, as the fields of a hook event. */
export interface Said {
  readonly fields: JsonObject;
  /** The folder that the session was in. */
  readonly cwd?: string;
}

/** What Claude Code writes in the user's name: a slash command's parts, its output, and notes of its own. */
const NOT_TYPED = /^\s*(<[a-z]+-[a-z-]+>|\[Request interrupted)/;

/** Streams Claude Code's transcripts, as version 2.1.358 writes them. A folder stands for all of those below it. */
export async function* readTranscripts(
  paths: readonly string[],
  warn: (message: string) => void,
): AsyncGenerator<Said> {
  for (const path of paths) {
    let [messages, damaged] = [0, 0];
    try {
      for (const file of filesAt(path)) {
        for await (const line of createInterface({ input: createReadStream(file), crlfDelay: Infinity })) {
          // The last line of a session that still runs may be cut short.
          const row = parseObject(line.trim());
          if (line.trim() !== '' && Object.keys(row).length === 0) damaged++;
          if (recordIn(row.message).content === undefined) continue;
          messages++;
          for (const fields of fieldsIn(row)) yield { fields, cwd: typeof row.cwd === 'string' ? row.cwd : undefined };
        }
      }
    } catch (error) {
      throw codeOf(error) ? new UsageError(`${path} ${describeAccessError(error)}`) : error;
    }
    if (messages === 0)
      throw new UsageError(`${path} holds no message of a Claude Code session; transcripts are in ~/.claude/projects`);
    if (damaged > 0) warn(`${path}: ${plural(damaged, 'line')} could not be read as JSON`);
  }
}

const filesAt = (path: string): string[] =>
  statSync(path).isDirectory()
    ? readdirSync(path, { recursive: true, encoding: 'utf8' })
        .filter((name) => name.endsWith('.jsonl'))
        .toSorted(byCodePoint)
        .map((name) => join(path, name))
    : [path];

function fieldsIn({ type, message, isMeta, isSidechain, isCompactSummary }: JsonObject): JsonObject[] {
  const { content } = recordIn(message);
  const blocks = typeof content === 'string' ? [{ type: 'text', text: content }] : listIn(content).map(recordIn);
  if (type === 'assistant')
    return blocks
      .map(recordIn)
      .filter((block) => block.type === 'tool_use' && typeof block.name === 'string')
      .map(({ name, input }) => ({ tool_name: name, tool_input: recordIn(input) }));
  if (type !== 'user' || isMeta || isSidechain || isCompactSummary) return [];
  if (blocks.some((block) => block.type === 'tool_result')) return [];
  const texts = blocks.flatMap(({ text }) => (typeof text === 'string' && !NOT_TYPED.test(text) ? text : []));
  return texts.join('').trim() ? [{ prompt: texts.join('\n') }] : [];
}
