import type { Rule } from '../../rule.ts';

export const layoutRules: readonly Rule[] = [];
