import type { Rule } from '../../rule.ts';
import { unknownRule } from './unknown-rule.ts';
import { unusedSuppression } from './unused-suppression.ts';

export const settingRules: readonly Rule[] = [unknownRule, unusedSuppression];
