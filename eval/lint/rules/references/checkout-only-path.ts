import { quote } from '../../../core/text.ts';
import type { Reference } from '../../../loader/model.ts';
import { pathBelow } from '../../../source/paths.ts';
import { placeOfPassage, wordsAround } from '../../body-text.ts';
import { isRunByHost } from '../../dead-paths.ts';
import { skillBody } from '../../examples.ts';
import { doubtAbout, withDoubt, type Doubt } from '../../prose-cues.ts';
import type { Rule } from '../../rule.ts';

const script = { 'scripts/tag.sh': 'git tag "$(cat VERSION)"\n' };

export const checkoutOnlyPath: Rule = {
  id: 'checkout-only-path',
  severity: 'warning',
  why: "The model runs commands in the user's project, and is told only where a skill's own folder is. A script named by its path from the plugin's folder, or from the repository's, is found in the author's checkout and nowhere else. It is INFO when the text may say where the path starts, or speak to the plugin's own developers.",
  bad: { ...script, ...skillBody('Run `bash scripts/tag.sh`.') },
  good: { ...script, ...skillBody('Run `bash "${CLAUDE_PLUGIN_ROOT}/scripts/tag.sh"`.') },
  *check({ folder, manifest, entry, references }) {
    // With no manifest, the folder may well be used in place.
    if (!manifest && !entry) return;
    const runs = references.filter(
      (each) => each.form === 'checkout' && each.document.kind !== 'rule' && !isRunByHost(each),
    );
    for (const reference of runs) {
      yield withDoubt(doubtOn(reference), {
        at: placeOfPassage(reference),
        message: `${quote(reference.written)} is looked for in the user's project, but the file is in the plugin`,
        help: `write "\${CLAUDE_PLUGIN_ROOT}/${pathBelow(folder, reference.path)}"`,
      });
    }
  },
};

function doubtOn(reference: Reference): Doubt | undefined {
  const { file, written } = reference;
  const setsStart = /\bcd \S|CLAUDE_PLUGIN_ROOT|\b(?:plugin|repo|repository)(?:'s)? (?:root|directory|folder)\b/i;
  if (setsStart.test(file.text) || /\bthis (?:repo|repository)\b/i.test(file.text)) return 'elsewhere';
  if (/^(?:\.\/)?(?:tests?|evals?)\//.test(written) || /\brun: /.test(wordsAround(reference).before)) return 'example';
  return doubtAbout(reference, ['negated', 'example', 'alternative']);
}
