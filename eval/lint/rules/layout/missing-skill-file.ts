import { topOf } from '../../../source/location.ts';
import { nameOf } from '../../../source/paths.ts';
import { skill } from '../../examples.ts';
import type { Rule } from '../../rule.ts';

export const missingSkillFile: Rule = {
  id: 'missing-skill-file',
  severity: 'warning',
  why: 'A folder in `skills/` with no SKILL.md is no skill. A folder of shared files that some component mentions is left alone.',
  bad: { 'skills/ship/steps.md': 'Tag the release.\n' },
  good: skill(),
  *check({ unloaded }, { sources }) {
    for (const { path, reason } of unloaded) {
      if (reason.kind !== 'no-skill-file') continue;
      const mention = `${nameOf(path)}/`;
      if ([...sources.values()].some((file) => !file.path.startsWith(`${path}/`) && file.text.includes(mention)))
        continue;
      yield {
        at: topOf(path),
        message: 'this folder has no SKILL.md, so it is not loaded',
        help: 'add one, or remove the folder',
      };
    }
  },
};
