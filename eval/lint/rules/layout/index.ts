import type { Rule } from '../../rule.ts';
import { duplicateSkillName } from './duplicate-skill-name.ts';
import { emptyPlugin } from './empty-plugin.ts';
import { hiddenCommands } from './hidden-commands.ts';
import { ignoredClaudeMd } from './ignored-claude-md.ts';
import { misplacedComponent } from './misplaced-component.ts';
import { missingSkillFile } from './missing-skill-file.ts';
import { unlistedComponent } from './unlisted-component.ts';

export const layoutRules: readonly Rule[] = [
  duplicateSkillName,
  emptyPlugin,
  hiddenCommands,
  ignoredClaudeMd,
  misplacedComponent,
  missingSkillFile,
  unlistedComponent,
];
