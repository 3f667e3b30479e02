import { LISTING_LIMITS } from '../../../core/host/limits.ts';
import { isSkillOrCommand } from '../../../loader/documents.ts';
import { skill, skillWith } from '../../examples.ts';
import { isManual, listingText } from '../../field-values.ts';
import type { Rule } from '../../rule.ts';
import { overLimit } from './over-limit.ts';

export const cutListingEntry: Rule = {
  id: 'cut-listing-entry',
  severity: 'warning',
  why: 'In the list of skills that the model chooses from, Claude Code cuts a description and its when_to_use at 1,536 characters, without a word. It counts an emoji as two.',
  bad: skillWith(`when_to_use: ${'When the user asks to release. '.repeat(50).trim()}`),
  good: skill(),
  *check({ documents }) {
    for (const document of documents) {
      const { fields } = document;
      if (!isSkillOrCommand(document) || isManual(document)) continue;
      const { length } = listingText(document);
      if (length <= LISTING_LIMITS.entry) continue;
      const parts = [fields.get('description'), fields.get('when_to_use')].filter(({ value }) => value);
      const { message, size } = overLimit(parts.map(({ key }) => key).join(' with '), length, LISTING_LIMITS.entry);
      yield {
        at: (parts[0] ?? fields).at,
        message: `${message}, and the model never sees the rest`,
        size,
        help: 'say first when to use it, and move the detail into the body',
      };
    }
  },
};
