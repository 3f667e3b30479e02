import { isSkillOrCommand } from '../loader/documents.ts';
import type { Document, Passage, Plugin } from '../loader/model.ts';
import { filledIn, isLeftOut } from '../runtime/script-line.ts';
import { nameOf } from '../source/paths.ts';
import { interpreterNamed, isScriptName } from '../source/scripts/interpreters.ts';
import { findShownCommands, type ShownCommand, type ShownWord } from '../source/scripts/shown-commands.ts';
import { isInInlineCommand } from './body-text.ts';
import { entriesOf } from './field-values.ts';

/** A documented command that an entry of `allowed-tools` is plainly meant for. */
export interface GrantedCommand extends Passage {
  readonly document: Document;
  readonly grant: string;
  /** With its blanks filled in. */
  readonly line: string;
}

const MOST_COMMANDS = 50;
/** Claude Code replaces a variable of its own, and the shell works out the rest. */
const KEPT = /^(?!.*(?:path\/to\/|\.\.\.))(?:[^<{$|…]|\$\{CLAUDE_\w+\}|\$\([^<{]*\)|\$\{?(?:HOME|PWD)\b\}?)*$/;

/** For a skill or command with narrow grants of Bash, the different commands in its own file that they are meant for. */
export function grantedCommandsOf(document: Document, { kind }: Plugin): GrantedCommand[] {
  const entries = isSkillOrCommand(document) ? entriesOf(document.fields.get('allowed-tools')) : [];
  if (entries.some(({ text }) => /^Bash(?:\(:?\*?\))?$/.test(text))) return [];
  const grants = entries.flatMap(({ text }) => {
    const words = /^Bash\((.*?):?\*?\)$/.exec(text)?.[1]?.replace(/["']/g, '').trim().split(/\s+/) ?? [];
    return words[0] ? { text, words } : [];
  });
  const { file, frontMatter } = document;
  const { bodyStart } = frontMatter;
  const names = new Set(grants.flatMap(({ words }) => nameOf(words[0] ?? '').match(/[a-z][\w-]*[a-z]/i) ?? []));
  const offsets = names.size > 0 ? [...file.text.matchAll(new RegExp([...names].join('|'), 'g'))] : [];
  const commands = new Map<string, GrantedCommand>();
  for (const shown of findShownCommands(
    file,
    bodyStart,
    offsets.map(({ index }) => index),
  )) {
    const { offset, written, words, setting } = shown;
    const grant = grants.find((each) => isMeantFor(each.words, shown, kind === 'project'))?.text;
    // A name alone in a sentence is no command.
    if (!grant || (setting !== 'shell' && words.length < 2) || isInInlineCommand(document, offset)) continue;
    const line = words
      .filter((word) => !isLeftOut(word))
      .map(asTyped)
      .join(' ');
    if (!commands.has(line)) commands.set(line, { document, file, bodyStart, offset, written, grant, line });
  }
  return [...commands.values()].slice(0, MOST_COMMANDS);
}

/** Quotes count in a grant, so a word that needs no filling in stays as it is written. */
const asTyped = (word: ShownWord): string => (KEPT.test(word.text) ? word.text : filledIn(word));

/** The command starts with the grant's words, but for quotes and the spelling of Python, or both name one script. */
function isMeantFor(grant: readonly string[], { words }: ShownCommand, inProject: boolean): boolean {
  const [program, second] = words;
  // The model writes the rest of such a path, and we cannot know how.
  const isUnsettled = (word?: ShownWord) =>
    word && isScriptName(word.value) && (!KEPT.test(word.text) || (!inProject && !/^[$~/]/.test(word.value)));
  if (!program || !KEPT.test(program.text) || isUnsettled(program) || isUnsettled(second)) return false;
  const same = (word: string, index: number) => {
    const value = words[index]?.value ?? '';
    return (
      word === value || (index === 0 && interpreterNamed(word) === 'python' && interpreterNamed(value) === 'python')
    );
  };
  const script = grant.findLast(isScriptName);
  const [fromScript] = words.slice(0, 2).filter(({ value }) => script && nameOf(value) === nameOf(script));
  return grant.every(same) || (fromScript !== undefined && grant.at(-1) === script);
}
