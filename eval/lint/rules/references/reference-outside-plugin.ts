import { quote } from '../../../core/text.ts';
import { placeOfPassage, regionOf } from '../../body-text.ts';
import { skillBody } from '../../examples.ts';
import { doubtAbout, withDoubt } from '../../prose-cues.ts';
import type { Rule } from '../../rule.ts';
import { isLink, isRunByHost } from '../../dead-paths.ts';

export const referenceOutsidePlugin: Rule = {
  id: 'reference-outside-plugin',
  severity: 'warning',
  why: "Installing copies only the plugin's folder, so a path that leaves it works in the author's checkout and nowhere else. It is INFO when no step sends the model there, or the text can do without the file.",
  bad: skillBody('Follow [the checklist](../../../docs/checklist.md).'),
  good: { ...skillBody('Follow [the checklist](../../docs/checklist.md).'), 'docs/checklist.md': 'Run the tests.\n' },
  *check({ kind, references }) {
    if (kind !== 'plugin') return;
    for (const reference of references) {
      const { form, written, target } = reference;
      if (target.kind === 'missing' || !written.includes('../')) continue;
      const isMeant =
        form === 'variable' ? regionOf(reference)?.kind !== 'fence' && !isRunByHost(reference) : isLink(reference);
      if (!isMeant) continue;
      yield withDoubt(doubtAbout(reference, ['optional', 'aside']), {
        at: placeOfPassage(reference),
        message: `${quote(written)} is outside the plugin, so it is not installed`,
        help: 'move the file into the plugin, or link to it by URL',
      });
    }
  },
};
