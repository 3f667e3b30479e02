import { skillRunning } from '../../examples.ts';
import type { Rule } from '../../rule.ts';
import { SHELL_SCRIPT } from './examples.ts';
import { missesOf, missingFile } from './misses.ts';

const SKILL = skillRunning('Facts: !`sh "${CLAUDE_SKILL_DIR}/facts.sh"`');

export const missingScript: Rule = {
  id: 'missing-script',
  severity: 'critical',
  why: 'A server or monitor whose script is missing never starts, and a failed inline command stops its skill before the model sees it. It is a WARNING for a file in a folder such as `dist/` that publishing or a set-up step may build.',
  bad: SKILL,
  good: { ...SKILL, 'skills/ship/facts.sh': SHELL_SCRIPT },
  *check(plugin) {
    for (const miss of missesOf(plugin, 'missing', 'folder')) {
      if (miss.command?.launcher !== 'hook' && miss.access === 'run') yield missingFile(plugin, miss, 'runs');
    }
  },
};
