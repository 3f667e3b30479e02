import { quote } from '../../../core/text.ts';
import type { Document } from '../../../loader/model.ts';
import { skill } from '../../examples.ts';
import { isManual, listingText } from '../../field-values.ts';
import type { Rule } from '../../rule.ts';

/** Words that tell no two descriptions apart, without their endings. */
const FILLER = new Set(
  'a an the this that it is are be to of for in on and or us use used when whenever user you ask want need request should'
    .split(' ')
    .map(stemOf),
);

const tag = (description: string) => ({ 'skills/tag/SKILL.md': `---\ndescription: ${description}\n---\nTag it.\n` });

export const duplicateDescription: Rule = {
  id: 'duplicate-description',
  severity: 'warning',
  why: 'The model chooses among skills, and among agents, by their descriptions. It cannot tell two apart that have the same words, in whatever order or form. One telling word of difference is enough. Commands are mostly typed, and are left alone. It is INFO when the two differ in `model`, since they are then picked by name.',
  bad: { ...skill(), ...tag('Ship a release when the user wants to release.') },
  good: { ...skill(), ...tag('Tags a commit. Use when the user asks for a tag.') },
  *check({ kind: root, documents }) {
    // A bare folder is a collection to pick from.
    if (root === 'skills') return;
    const firsts = new Map<string, Document>();
    for (const document of documents) {
      const { kind, fields, name } = document;
      if ((kind !== 'skill' && kind !== 'agent') || isManual(document)) continue;
      const text = listingText(document);
      const key = `${kind} ${wordsOf(text)}`;
      const first = firsts.get(key);
      if (!first) firsts.set(key, document);
      if (!first || text === '' || first.name === name) continue;
      yield {
        at: fields.get('description').at,
        message: `the description ${listingText(first) === text ? 'is' : 'says'} the same as that of ${quote(first.name)}`,
        help: `say what sets this ${kind} apart, and when to choose it`,
        doubt:
          fields.get('model').value === first.fields.get('model').value
            ? undefined
            : 'the two may be one component on different models',
      };
    }
  },
};

function stemOf(word: string): string {
  return word.length > 3 ? word.replace(/(?:ing|e[sd]?|s)$/, '') : word;
}

function wordsOf(text: string): string {
  const words =
    text
      .toLowerCase()
      .replace(/\bthis (?:skill|agent)\b/g, '')
      .match(/[\w+#\u00c0-\u1fff\u3040-\uffff]+/g) ?? [];
  return [...new Set(words.map(stemOf))]
    .filter((word) => !FILLER.has(word))
    .sort()
    .join(' ');
}
