import { quote } from '../../../core/text.ts';
import { nameOf } from '../../../source/paths.ts';
import { skillWith } from '../../examples.ts';
import type { Rule } from '../../rule.ts';
import { isKebabCase } from './invalid-component-name.ts';

export const mismatchedSkillName: Rule = {
  id: 'mismatched-skill-name',
  severity: 'info',
  why: 'Claude Code names a skill after its folder and takes "name" as an alias. The Agent Skills specification wants the two equal, and loaders that follow it refuse the skill. It is a WARNING in a bare folder of skills, which any loader may read.',
  bad: skillWith('name: release'),
  good: skillWith('name: ship'),
  *check(plugin) {
    for (const { kind, fields, folder } of plugin.documents) {
      const name = fields.get('name');
      // A skill at the root has whatever folder it was cloned to.
      if (kind !== 'skill' || folder === plugin.folder || !name.string || !isKebabCase(name.string)) continue;
      if (name.string.normalize() === nameOf(folder).normalize()) continue;
      yield {
        at: name.at,
        message: `the name ${quote(name.string)} differs from the folder's, ${quote(nameOf(folder))}`,
        help: 'rename one of them',
        severity: plugin.kind === 'skills' ? 'warning' : 'info',
      };
    }
  },
};
