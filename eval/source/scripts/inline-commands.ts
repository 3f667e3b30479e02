import { regionAt, type Region } from '../markdown.ts';
import { oncePerFile, type SourceFile } from '../source-file.ts';

export interface InlineCommand {
  readonly text: string;
  /** Where `text` starts. */
  readonly offset: number;
  /** It stands in a code fence or span that shows it to a reader, though the host runs it all the same. */
  readonly inExample: boolean;
}

/** In one file. One more is returned, so that the excess shows. */
export const MOST_COMMANDS = 500;

const INLINE = /(?<=^|\s)!`([^`]+)`/g;

/** Finds the commands that the host runs when it loads a skill or command. test/e2e/variables.test.ts checks this account. */
export const findInlineCommands = oncePerFile(search);

function search(file: SourceFile, bodyStart: number): InlineCommand[] {
  const { text } = file;
  if (!text.includes('!`', bodyStart) && !text.includes('```!', bodyStart)) return [];
  const body = text.slice(bodyStart);
  const found: InlineCommand[] = [];
  const examples = new Map<Region, boolean>();
  const firstFence = /```|~~~/.exec(body)?.index ?? Infinity;
  const isInExample = (index: number) => {
    if (index < firstFence) return false;
    const region = regionAt(file, bodyStart, bodyStart + index);
    if (region?.kind !== 'fence') return false;
    if (!examples.has(region)) examples.set(region, isExample(text, region));
    return examples.get(region) === true;
  };
  const add = (start: number, end: number, inExample: boolean) => {
    const code = body.slice(start, end);
    const offset = bodyStart + end - code.trimStart().length;
    if (code.trim() !== '' && found.length <= MOST_COMMANDS) found.push({ text: code.trim(), offset, inExample });
  };
  // A code span hides a command, unless a back-tick or `!` comes just before it.
  const masked = body.replace(/`[^`\n]+`/g, (span, index: number) =>
    /[!`]/.test(body.charAt(index - 1)) ? span : `\`${' '.repeat(span.length - 2)}\``,
  );
  for (const { 0: match, index } of masked.matchAll(INLINE)) {
    const inSpan = body.endsWith('`` ', index);
    add(index + 2, index + match.length - 1, inSpan || isInExample(index));
  }
  for (let start = body.indexOf('```!'); start >= 0 && found.length <= MOST_COMMANDS;) {
    const end = body.indexOf('```', start + 4);
    if (end < 0) break;
    const midLine = /[^\s>*+\d.)`-]/.test(
      body
        .slice(Math.max(0, start - 200), start)
        .split('\n')
        .at(-1) ?? '',
    );
    add(start + 4, end, midLine || isInExample(start));
    start = body.indexOf('```!', end + 3);
  }
  return found.sort((a, b) => a.offset - b.offset);
}

/** A fence round a command may also be meant to frame its output. An example is Markdown, or has Markdown in it. */
function isExample(text: string, { start, end, language = '' }: Region): boolean {
  if (/^(markdown|md|mdx|ya?ml)\b/.test(language)) return true;
  const content = text.slice(start, end).split('\n').slice(1, -1);
  return !language.startsWith('!') && content.some((line) => line.trim() !== '' && !/!`[^`]+`[ \t]*$/.test(line));
}
