import { posix } from 'node:path';
import { quote } from '../../../core/text.ts';
import type { Reference } from '../../../loader/model.ts';
import { pathBelow } from '../../../source/paths.ts';
import { placeOfPassage, wordsAround } from '../../body-text.ts';
import { skillBody } from '../../examples.ts';
import { doubtAbout, withDoubt, type Doubt } from '../../prose-cues.ts';
import type { Rule } from '../../rule.ts';

const MARKETPLACE_CLONES = '.claude/plugins/marketplaces/';
const HIDDEN_FOLDER = /(?:^|\/)\.\w/;

const script = { 'skills/ship/tag.sh': 'git tag "$(cat VERSION)"\n' };

export const assumedInstallPath: Rule = {
  id: 'assumed-install-path',
  severity: 'warning',
  why: 'A plugin is not installed under `.claude/skills`, `.claude/agents` or `.claude/commands`, nor in the folder where it was written, such as `~/Code`, and its place under `.claude/plugins` changes with each version. A path to its own file there finds nothing. It is INFO when the text may speak of a manual install, when it only says where an agent or command is kept, and in the clone of a marketplace, which users who added it from git do have.',
  bad: { ...script, ...skillBody('Run `bash .claude/skills/ship/tag.sh`.') },
  good: { ...script, ...skillBody('Run `bash "${CLAUDE_SKILL_DIR}/tag.sh"`.') },
  *check({ kind, folder, manifest, entry, references }) {
    for (const reference of references.filter(({ form }) => form === 'installed')) {
      const { document, written, path } = reference;
      // With no manifest, the folder may well be meant for copying into .claude/.
      if (!manifest && !entry && HIDDEN_FOLDER.test(written)) continue;
      const right =
        kind === 'plugin'
          ? `\${CLAUDE_PLUGIN_ROOT}/${pathBelow(folder, path)}`
          : `\${CLAUDE_SKILL_DIR}/${posix.relative(`/${document.folder}`, `/${path}`)}`;
      yield withDoubt(doubtOn(reference, right), {
        at: placeOfPassage(reference),
        message: `${quote(reference.written)} does not exist when the plugin is installed`,
        help: `write "${right}"`,
      });
    }
  },
};

function doubtOn(reference: Reference, right: string): Doubt | undefined {
  const { document, file, written } = reference;
  // A plugin's rule files take effect only when they are copied by hand.
  if (document.kind === 'rule' || file.text.includes(right) || written.startsWith(MARKETPLACE_CLONES))
    return 'alternative';
  // A step may copy the script into a folder of its own.
  if (/^(?:~|\$\{?HOME\}?)\/\.(?!claude\/(?:plugins|skills)\/)/.test(written)) return 'alternative';
  // It is the end of a longer path.
  if (/\/[\w-]+$/.test(wordsAround(reference).before)) return 'elsewhere';
  // The host loads agents and commands by itself, so the model needs the file only where a step says so.
  const isLoaded = /^\.claude\/(?:agents|commands)\//.test(written);
  return doubtAbout(reference, ['negated', 'alternative', 'example', ...(isLoaded ? (['aside'] as const) : [])]);
}
