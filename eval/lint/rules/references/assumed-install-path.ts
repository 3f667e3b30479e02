import { quote } from '../../../core/text.ts';
import { pathBelow } from '../../../source/paths.ts';
import { placeOfPassage } from '../../body-text.ts';
import { skillBody } from '../../examples.ts';
import { doubtAbout, loweredBy } from '../../prose-cues.ts';
import type { Rule } from '../../rule.ts';

const script = { 'skills/ship/tag.sh': 'git tag "$(cat VERSION)"\n' };

export const assumedInstallPath: Rule = {
  id: 'assumed-install-path',
  severity: 'warning',
  why: 'A plugin is not installed under `.claude/skills`, `.claude/agents` or `.claude/commands`, nor in the folder where it was written, and its place under `.claude/plugins` changes with each version. A path to its own file there finds nothing. It is INFO when the text may speak of a manual install.',
  bad: { ...script, ...skillBody('Run `bash .claude/skills/ship/tag.sh`.') },
  good: { ...script, ...skillBody('Run `bash "${CLAUDE_SKILL_DIR}/tag.sh"`.') },
  *check({ folder, manifest, entry, references }) {
    // With no manifest, the folder may well be meant for copying into .claude/.
    if (!manifest && !entry) return;
    for (const reference of references) {
      const { form, written, path } = reference;
      if (form !== 'installed') continue;
      yield loweredBy(doubtAbout(reference, ['negated', 'alternative']), {
        at: placeOfPassage(reference),
        message: `${quote(written)} does not exist when the plugin is installed`,
        help: `write "\${CLAUDE_PLUGIN_ROOT}/${pathBelow(folder, path)}"`,
      });
    }
  },
};
