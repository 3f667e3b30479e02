import type { Reference } from '../../../loader/references.ts';
import { skillBody } from '../../examples.ts';
import type { Rule } from '../../rule.ts';
import { deadPath } from './dead-paths.ts';

const linking = skillBody('Follow [the checklist](references/checklist.md).');

export const brokenLink: Rule = {
  id: 'broken-link',
  severity: 'warning',
  why: 'The model follows a link to read more. When the file is not there, it goes on without what the author meant it to know. Links in code and comments are examples, and are left alone.',
  bad: linking,
  good: { ...linking, 'skills/ship/references/checklist.md': 'Run the tests.\n' },
  *check({ references }) {
    for (const reference of references) {
      const { form, region, target } = reference;
      if (form === 'link' && !region && target.kind === 'missing' && meansOwnFile(reference))
        yield deadPath(reference, 'the linked file');
    }
  },
};

function meansOwnFile({ document, written, target, anchored }: Reference): boolean {
  if (target.kind === 'missing' && target.spelling !== undefined) return true;
  if (/(^|\/)path\/to\//.test(written)) return false;
  const explicit = /^\.\.?\//.test(written);
  // `(url)` and `(link-to-docs)` are blanks for the model to fill in.
  if (!explicit && !anchored && !/\.[a-z]\w{0,5}$/i.test(written)) return false;
  // Only a skill is told where its folder is, so a plain path in a command or agent is likely the user's file.
  return document.kind === 'skill' || anchored || explicit;
}
