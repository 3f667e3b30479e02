import { groupBy } from '../../../core/lists.ts';
import { didYouMean } from '../../../core/suggest.ts';
import { quote } from '../../../core/text.ts';
import type { DocumentedCommand } from '../../../loader/model.ts';
import { locate } from '../../../source/location.ts';
import { nameOf } from '../../../source/paths.ts';
import type { ShownWord } from '../../../source/scripts/shown-commands.ts';
import { skillBody } from '../../examples.ts';
import { doubtAbout, withDoubt } from '../../prose-cues.ts';
import type { Rule } from '../../rule.ts';
import { indexReach } from './reach.ts';
import { argumentsKnownTo, type KnownArguments } from './script-arguments.ts';

const SCRIPT = { 'skills/ship/tag.sh': 'case "$1" in\n  --name) git tag "$2" ;;\nesac\n' };

export const unknownScriptArgument: Rule = {
  id: 'unknown-script-argument',
  severity: 'warning',
  why: 'A skill, command or agent gives its script an option or a subcommand that the script does not have. The script refuses the command, or ignores that part. A script that passes its arguments on, or parses them out of sight, is left alone.',
  bad: { ...SCRIPT, ...skillBody('Run `sh "${CLAUDE_SKILL_DIR}/tag.sh" --tag v1`.') },
  good: { ...SCRIPT, ...skillBody('Run `sh "${CLAUDE_SKILL_DIR}/tag.sh" --name v1`.') },
  *check({ documented, programs }) {
    const withArguments = documented.filter((command) => command.arguments.length > 0);
    if (withArguments.length === 0) return;
    const reachOf = indexReach(programs);
    for (const [path, commands] of groupBy(withArguments, ({ script }) => script.path)) {
      const { scripts, references } = reachOf(path);
      const known = argumentsKnownTo(scripts, references);
      if (!known) continue;
      const subcommands = subcommandsShown(commands, known);
      for (const command of commands) {
        const subcommand = subcommands && unknownSubcommand(command, known);
        for (const word of subcommand ? [subcommand] : unknownOptions(command, known)) {
          const name = nameIn(word);
          yield withDoubt(doubtAbout(command, ['negated']), {
            at: locate(command.file, word.offset, word.offset + word.text.replace(/=[^]*/, '').length),
            message: `${quote(nameOf(path))} has no ${subcommand ? 'subcommand' : 'option'} ${quote(name)}`,
            help:
              didYouMean(name, subcommand ? subcommands : known.options) ??
              'add it to the script, or correct the command',
          });
        }
      }
    }
  },
};

const nameIn = ({ value }: ShownWord): string => value.replace(/=[^]*/, '');
const isPlainWord = ({ text, isOptional }: ShownWord): boolean => /^[a-z]+(?:[-_][a-z]+)*$/.test(text) && !isOptional;

function unknownOptions({ arguments: words }: DocumentedCommand, { hasOption }: KnownArguments): ShownWord[] {
  const end = words.findIndex(({ value }) => value === '--');
  return (end < 0 ? words : words.slice(0, end)).filter(
    (word) =>
      /^(?:--[a-z][\w-]*|-[a-z])(?:=|$)/i.test(word.text) &&
      // Most scripts answer a wrong argument with their usage, and `[--options]` stands for others.
      !/^--(?:help|options?|flags?|args)$/.test(word.text) &&
      hasOption?.(nameIn(word)) === false,
  );
}

/**
 * The first words of a script's commands that its code has, if it takes a subcommand there. Without a parser that says
 * so, it does when most of those words are in its code.
 */
function subcommandsShown(commands: readonly DocumentedCommand[], known: KnownArguments): string[] | undefined {
  const firsts = new Set(
    commands.flatMap(({ arguments: [first] }) => (first && isPlainWord(first) ? first.value : [])),
  );
  const found = [...firsts].filter(known.hasWord);
  return known.hasSubcommands || (found.length > 1 && found.length * 3 >= firsts.size * 2) ? found : undefined;
}

function unknownSubcommand({ arguments: words }: DocumentedCommand, known: KnownArguments): ShownWord | undefined {
  const [first] = words;
  return first && isPlainWord(first) && !known.hasWord(first.value) ? first : undefined;
}
