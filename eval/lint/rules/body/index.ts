import type { Rule } from '../../rule.ts';
import { accidentalArgument } from './accidental-argument.ts';
import { attachedHomeFile } from './attached-home-file.ts';
import { ignoredInlineCommand } from './ignored-inline-command.ts';
import { skippedFirstArgument } from './skipped-first-argument.ts';
import { ungrantedTool } from './ungranted-tool.ts';
import { unreplacedBodyVariable } from './unreplaced-body-variable.ts';

export const bodyRules: readonly Rule[] = [
  accidentalArgument,
  attachedHomeFile,
  ignoredInlineCommand,
  skippedFirstArgument,
  ungrantedTool,
  unreplacedBodyVariable,
];
