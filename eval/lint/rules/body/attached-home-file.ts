import { quote } from '../../../core/text.ts';
import { matchesInBody } from '../../body-text.ts';
import { skillBody } from '../../examples.ts';
import { doubtAbout, withDoubt } from '../../prose-cues.ts';
import type { Rule } from '../../rule.ts';

/** In a subfolder, since the files at the top of ~/.claude are the user's own. */
const ATTACHED = /(?<!\S)@(?:~|\$HOME)\/\.claude\/[\w.-]+\/[\w./-]{1,200}\.\w+/g;

export const attachedHomeFile: Rule = {
  id: 'attached-home-file',
  severity: 'warning',
  why: 'Installing a plugin puts no file in a folder of `~/.claude` but its own. Claude Code passes over an `@` path that leads nowhere, so the model goes on without the text. It is INFO when the text may speak of a manual install, or of a file that need not exist.',
  bad: skillBody('Follow @~/.claude/demo/steps.md'),
  good: { ...skillBody('Follow @${CLAUDE_PLUGIN_ROOT}/steps.md'), 'steps.md': 'Tag the release.\n' },
  *check({ manifest, entry, documents }) {
    // With no manifest, the folder may well be meant for copying into ~/.claude.
    if (!manifest && !entry) return;
    for (const document of documents) {
      if (document.kind === 'rule' || !document.file.text.includes('/.claude/')) continue;
      for (const path of matchesInBody(document, ATTACHED)) {
        yield withDoubt(doubtAbout(path, ['negated', 'example', 'optional', 'alternative']), {
          at: path.at(),
          message: `${quote(path.written)} is not there when the plugin is installed`,
          help: 'ship the file in the plugin, and start its path with ${CLAUDE_PLUGIN_ROOT}',
        });
      }
    }
  },
};
