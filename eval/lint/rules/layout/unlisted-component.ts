import { topOf } from '../../../source/location.ts';
import { manifestWith } from '../../examples.ts';
import type { Rule } from '../../rule.ts';

const command = '---\ndescription: Tags a release.\n---\nTag the release.\n';
const commands = { 'commands/tag.md': command, 'extra/publish.md': command };

export const unlistedComponent: Rule = {
  id: 'unlisted-component',
  severity: 'warning',
  why: 'Setting `commands`, `agents` or `outputStyles` replaces the default folder, so a file there that the list leaves out is not loaded. The same holds for `skills` in an entry whose source is the whole marketplace. A draft, or a page that is part of a command, is INFO.',
  bad: { ...commands, ...manifestWith({ commands: ['./extra'] }) },
  good: { ...commands, ...manifestWith({ commands: ['./commands', './extra'] }) },
  *check({ unloaded, declaredPaths }) {
    for (const { path, reason } of unloaded) {
      if (reason.kind !== 'replaced') continue;
      // The path that names it in the wrong letter case has the finding.
      if (declaredPaths.some(({ target }) => target.kind === 'missing' && target.spelling === path)) continue;
      yield {
        at: topOf(path),
        message: `this file is not loaded: "${reason.field.key}" in ${reason.field.file.path} leaves it out`,
        help: `add it to "${reason.field.key}", or remove that field to load the whole folder`,
        doubt: reason.mayBeDeliberate ? 'it may be left out on purpose' : undefined,
      };
    }
  },
};
