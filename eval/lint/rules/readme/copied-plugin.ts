import { quote } from '../../../core/text.ts';
import { matchesIn, regionOf } from '../../body-text.ts';
import { skill } from '../../examples.ts';
import { doubtAbout, withDoubt } from '../../prose-cues.ts';
import type { Rule } from '../../rule.ts';

/** The last word of a command that copies, clones or links. The host's own folders are left out. */
const DESTINATION =
  /\.claude[\\/]plugins(?![\\/]?(?:cache|marketplaces|data|repos)\b)[\w\\/-]*(?="?(?: -Recurse)?(?:`|[ \t]*\r?$))(?<=\b(?:git clone|cp -\w+|ln -s\w*|Copy-Item) [^\n`]{1,400})/gm;

/** The same folder, in a variable that such a command ends with. */
const VARIABLE =
  /(?<=^\s*(\w+)="?(?:~|\$HOME|\$\{HOME\})\/)\.claude\/plugins(?!\/?(?:cache|marketplaces|data|repos)\b)[\w/-]*(?="?\r?$[^]{0,5000}?\b(?:git clone|cp -\w+|ln -s\w*) [^\n]{1,400} "?\$\{?\1\}?\/?"?\r?$)/gm;
/** The ways to tell the host of such a folder. */
const POINTER =
  /(?:--plugin-dir|marketplace add)[ =](?:\S*\.claude[\\/]plugins|"?\$)|(?:installed_plugins|known_marketplaces)\.json/;

const cloning = (folder: string) => ({
  ...skill(),
  'README.md': `Run \`git clone https://example.com/demo ${folder}\`.\n`,
});

export const copiedPlugin: Rule = {
  id: 'copied-plugin',
  severity: 'warning',
  why: 'The install steps copy, clone or link the plugin into `.claude/plugins`, and Claude Code loads nothing merely because it is there. It is INFO when the text also points Claude Code at such a folder.',
  bad: cloning('~/.claude/plugins/demo'),
  good: cloning('~/.claude/skills/demo'),
  *checkProject({ readmes, installGuides }) {
    for (const file of [...readmes.map((readme) => readme.file), ...installGuides]) {
      if (!/\.claude[\\/]plugins/.test(file.text)) continue;
      const steps = [...matchesIn(file, 0, DESTINATION), ...matchesIn(file, 0, VARIABLE)].filter(
        (step) => regionOf(step)?.kind !== 'comment',
      );
      const isNamed = POINTER.test(file.text);
      for (const step of steps) {
        yield withDoubt(isNamed ? 'alternative' : doubtAbout(step, ['negated', 'otherHost', 'former']), {
          at: step.at(),
          message: `Claude Code does not load a plugin that is put in ${quote(step.written)}`,
          help: 'put it in ~/.claude/skills, install it from a marketplace, or start Claude Code with --plugin-dir',
        });
      }
    }
  },
};
