import { quote } from '../../../core/text.ts';
import { skillBody } from '../../examples.ts';
import { replaceAll } from '../../problems.ts';
import type { Rule } from '../../rule.ts';
import {
  asksForArguments,
  likelyArgumentsOf,
  seldomGetsArguments,
  numberedArgumentsOf,
  QUERY,
  SAMPLE,
} from './numbered-arguments.ts';

export const accidentalArgument: Rule = {
  id: 'accidental-argument',
  severity: 'warning',
  why: 'When a skill or command is given arguments, Claude Code puts them in place of $0, $1 and so on everywhere in the body, even in code blocks, awk programs and prices such as $1/month. It leaves $1.50 and $1,000 alone. It is INFO from $3 up, past the arguments that `argument-hint` shows, in SQL or a sample of other code, and in a command, or a skill of more than 4,000 characters, that asks for no arguments. A program in a command is a WARNING all the same.',
  bad: skillBody("List the tags with `git tag -n | awk '{print $1}'`."),
  good: skillBody("List the tags with `git tag -n | awk '{print \\$1}'`."),
  *check({ documents }) {
    for (const document of documents) {
      const found = numberedArgumentsOf(document).filter(({ partOf }) => partOf !== undefined);
      for (const { match, partOf, index } of found) {
        const isProgram = partOf?.endsWith('program');
        const isLikely = index < likelyArgumentsOf(document) && partOf !== SAMPLE && partOf !== QUERY;
        // A program that loses its $1 does the wrong thing, and users add words to any command.
        const getsArguments = (document.kind === 'command' && isProgram) || !seldomGetsArguments(document);
        const isText = asksForArguments(document) ? isProgram : partOf !== SAMPLE;
        yield {
          at: match.at(),
          message: `${quote(match.written)} in ${partOf} is replaced by argument ${index + 1} when one is given`,
          help: `write \\${match.written} to keep it as text`,
          doubt: isLikely && getsArguments ? undefined : 'that argument may never be given',
          fix: replaceAll(document.file, isText ? [match.offset] : [], '', '\\'),
        };
      }
    }
  },
};
