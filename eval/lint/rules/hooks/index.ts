import type { Rule } from '../../rule.ts';

export const hookRules: readonly Rule[] = [];
