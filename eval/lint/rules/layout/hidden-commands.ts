import { plural } from '../../../core/text.ts';
import { topOf } from '../../../source/location.ts';
import type { Rule } from '../../rule.ts';

const command = (description: string) => `---\ndescription: ${description}\n---\nDo it.\n`;
const tag = { 'commands/tag.md': command('Tags a release.') };

export const hiddenCommands: Rule = {
  id: 'hidden-commands',
  severity: 'critical',
  why: 'Among commands, a file named `skill.md` in any letter case turns its folder into one skill, and the other commands in it are not loaded. In a subfolder, where that may be meant, it is a WARNING.',
  bad: { ...tag, 'commands/skill.md': command('Writes a new skill.') },
  good: { ...tag, 'commands/new-skill.md': command('Writes a new skill.') },
  *check({ unloaded }) {
    for (const { path, reason } of unloaded) {
      if (reason.kind !== 'hides-commands') continue;
      yield {
        at: topOf(path),
        message: `this file's name makes its folder one skill, which hides ${plural(reason.hidden.length, 'command')}`,
        help: `rename this file, so that Claude Code loads ${reason.hidden[0]}`,
        severity: reason.isCertain ? undefined : 'warning',
      };
    }
  },
};
