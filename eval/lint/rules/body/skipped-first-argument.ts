import type { Document } from '../../../loader/model.ts';
import { skill } from '../../examples.ts';
import { entriesOf } from '../../field-values.ts';
import type { Rule } from '../../rule.ts';
import { declaresArguments, seldomGetsArguments, numberedArgumentsOf } from './numbered-arguments.ts';

const FIELDS = 'description: Ships a release.\nargument-hint: <version>';

export const skippedFirstArgument: Rule = {
  id: 'skipped-first-argument',
  severity: 'warning',
  why: 'Claude Code counts arguments from 0, so $1 is the second. A body that starts at $1 gets each argument one place late, and the last placeholder stays as it is. It is INFO when a skill that asks for no arguments has them only in code blocks, or is longer than 4,000 characters.',
  bad: skill(FIELDS, 'Tag the release as $1.'),
  good: skill(FIELDS, 'Tag the release as $0.'),
  *check({ documents }) {
    for (const document of documents) {
      const all = numberedArgumentsOf(document);
      const used = all.filter(({ partOf }) => partOf === undefined);
      // Beside accidental ones, and with no hint, the others are most likely accidental too.
      if (used.length < all.length && !declaresArguments(document)) continue;
      const second = used.find(({ index }) => index === 1);
      if (!second || used.some(({ index }) => index === 0) || readsFirstOtherwise(document)) continue;
      const isSample =
        document.kind === 'skill' &&
        !declaresArguments(document) &&
        used.every(({ match }) => match.block !== undefined);
      yield {
        at: second.match.at(),
        message: '"$1" is the second argument, and the first, "$0", is never used',
        help: 'count from $0, or write \\$1 if it is meant as text',
        doubt:
          isSample || (document.kind === 'skill' && seldomGetsArguments(document))
            ? 'the text may not mean an argument of the skill'
            : undefined,
      };
    }
  },
};

const readsFirstOtherwise = ({ fields, file }: Document): boolean =>
  file.text.includes('$ARGUMENTS[0]') || entriesOf(fields.get('arguments')).length > 0;
