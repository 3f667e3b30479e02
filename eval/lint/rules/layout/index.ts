import type { Rule } from '../../rule.ts';
import { hiddenComponent } from './hidden-component.ts';
import { ignoredClaudeMd } from './ignored-claude-md.ts';
import { misplacedComponent } from './misplaced-component.ts';
import { missingSkillFile } from './missing-skill-file.ts';
import { unlistedComponent } from './unlisted-component.ts';

export const layoutRules: readonly Rule[] = [
  hiddenComponent,
  ignoredClaudeMd,
  misplacedComponent,
  missingSkillFile,
  unlistedComponent,
];
