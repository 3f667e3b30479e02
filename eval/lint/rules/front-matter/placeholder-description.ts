import { quote } from '../../../core/text.ts';
import { skill } from '../../examples.ts';
import { textOf } from '../../field-values.ts';
import type { Rule } from '../../rule.ts';

/** Each needs more than the bare word, since a skill may well be about TODO comments. */
const PLACEHOLDERS = [
  /^\W*(?:todo|fixme|tbd|xxx|wip|placeholder|description)(?=\W*$|\s*[:\]]|\s+[-–—]\s)/i,
  /(?<=^|[.!?;:] |[([]|[-–—] )(?:TODO|FIXME|TBD)(?=\s*[:(\])]| [-–—] | (?:add|describe|explain|fill|finish|write|replace|update)\b)/,
  /(?<=[.!?:] |\b(?:when|for|to) )(?:TODO|FIXME|TBD)(?=\W*$)/,
  /(?<=\s)TODO(?=: )/,
  /^(?:TBD|FIXME)\b(?! comment)/,
  /^(?:<[^<>]*>|\{\{[^{}]*\}\}|\.{3}|…)$/,
  /\blorem ipsum dolor\b|^replace with (?:a )?description\b|\bdescription (?:goes )?here\W*$/i,
];

export const placeholderDescription: Rule = {
  id: 'placeholder-description',
  severity: 'warning',
  why: 'The model reads a leftover TODO as the description, and cannot tell from it when to use the component.',
  bad: skill('description: TODO describe this skill'),
  good: skill('description: Lists the TODO comments that block a release.'),
  *check({ documents }) {
    for (const { fields, kind } of documents) {
      if (kind === 'rule') continue;
      for (const field of [fields.get('description'), fields.get('when_to_use')]) {
        const text = textOf(field);
        const found = text && PLACEHOLDERS.find((pattern) => pattern.test(text))?.exec(text)?.[0];
        if (!found) continue;
        yield {
          at: field.atPart(found),
          message: `${field.key} still holds the placeholder ${quote(found)}`,
          help: 'say what it does and when to use it',
        };
      }
    }
  },
};
