import type { Rule } from '../../rule.ts';

export const programRules: readonly Rule[] = [];
