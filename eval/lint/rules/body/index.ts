import type { Rule } from '../../rule.ts';
import { accidentalArgument } from './accidental-argument.ts';
import { ignoredInlineCommand } from './ignored-inline-command.ts';
import { skippedFirstArgument } from './skipped-first-argument.ts';
import { unreplacedBodyVariable } from './unreplaced-body-variable.ts';

export const bodyRules: readonly Rule[] = [
  accidentalArgument,
  ignoredInlineCommand,
  skippedFirstArgument,
  unreplacedBodyVariable,
];
