import { quote } from '../../../core/text.ts';
import type { Reference } from '../../../loader/model.ts';
import { isWithin, pathBelow } from '../../../source/paths.ts';
import { placeOfPassage, regionOf } from '../../body-text.ts';
import { skillBody } from '../../examples.ts';
import { doubtAbout, withDoubt, type Doubt } from '../../prose-cues.ts';
import type { Rule } from '../../rule.ts';

const script = { 'scripts/tag.sh': 'git tag "$(cat VERSION)"\n' };

export const checkoutOnlyPath: Rule = {
  id: 'checkout-only-path',
  severity: 'warning',
  why: "The model runs commands in the user's project, and is told only where a skill's own folder is. A script named by its path from the plugin's folder, or from the repository's, is found in the author's checkout and nowhere else. Claude Code looks for an `@` path in the user's project too, and attaches nothing; in a skill's own folder that is INFO, since the model can still read the file. It is also INFO when the text may say where the path starts, or speak to the plugin's own developers.",
  bad: { ...script, ...skillBody('Run `bash scripts/tag.sh`.') },
  good: { ...script, ...skillBody('Run `bash "${CLAUDE_PLUGIN_ROOT}/scripts/tag.sh"`.') },
  *check({ folder, manifest, entry, references }) {
    for (const reference of references.filter((each) => each.form === 'attached' && !regionOf(each))) {
      const { document, path, written } = reference;
      const isOwn = document.kind === 'skill' && isWithin(document.folder, path);
      if (document.kind !== 'command' && document.kind !== 'skill') continue;
      yield withDoubt(doubtAbout(reference, ['negated', 'example']), {
        at: placeOfPassage(reference),
        severity: isOwn ? 'info' : undefined,
        message: `${quote(written)} is looked for in the user's project, so the plugin's file is not attached`,
        help: `write "@\${CLAUDE_${isOwn ? 'SKILL_DIR' : 'PLUGIN_ROOT'}}/${pathBelow(isOwn ? document.folder : folder, path)}"`,
      });
    }
    // With no manifest, the folder may well be used in place.
    if (!manifest && !entry) return;
    for (const reference of references.filter(({ form }) => form === 'checkout')) {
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
  if (/^(?:\.\/)?(?:tests?|evals?)\//.test(written)) return 'example';
  return doubtAbout(reference, ['negated', 'example', 'alternative']);
}
