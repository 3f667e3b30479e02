import { formatCount, quote } from '../../../core/text.ts';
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
  variesByHost: true,
  why: 'When a skill or command is given arguments, the host puts them in place of $0, $1 and so on everywhere in the body, even in code blocks, awk programs and prices such as $1/month. It leaves $1.50 and $1,000 alone. It is INFO from $3 up, past the arguments that `argument-hint` shows, in SQL or a sample of other code, and in a command, or a skill of more than 4,000 characters, that asks for no arguments. A program in a command is a WARNING all the same.',
  bad: skillBody("List the tags with `git tag -n | awk '{print $1}'`."),
  good: skillBody("List the tags with `git tag -n | awk '{print \\$1}'`."),
  *check({ documents }) {
    for (const document of documents) {
      const found = numberedArgumentsOf(document).filter(({ partOf }) => partOf !== undefined);
      const [first, ...others] = found.toSorted((a, b) => a.index - b.index);
      if (!first) continue;
      const { match, partOf, index } = first;
      const more = others.length > 0 ? `, like ${formatCount(others.length)} more in this file` : '';
      const isLikely = found.some(
        (each) => each.index < likelyArgumentsOf(document) && each.partOf !== SAMPLE && each.partOf !== QUERY,
      );
      // A program that loses its $1 does the wrong thing, and users add words to any command.
      const breaksCommand = document.kind === 'command' && found.some((each) => each.partOf?.endsWith('program'));
      const certain = found.filter((each) =>
        asksForArguments(document) ? each.partOf?.endsWith('program') : each.partOf !== SAMPLE,
      );
      const offsets = certain.map((each) => each.match.offset);
      yield {
        at: match.at(),
        message: `${quote(match.written)} in ${partOf} is replaced by argument ${index + 1} when one is given${more}`,
        help: `write \\${match.written} to keep it as text`,
        severity: isLikely && (breaksCommand || !seldomGetsArguments(document)) ? 'warning' : 'info',
        fix: replaceAll(document.file, offsets, '', '\\'),
      };
    }
  },
};
