import { plural } from '../../core/text.ts';
import { refuse } from '../refusal.ts';
import type { DocumentCheck } from './check.ts';

/** 0 and false are values. */
export const notEmpty: DocumentCheck = {
  schema: { properties: {} },
  compile: () => ({
    test({ value, text }) {
      const empty = value === null || (typeof value === 'object' ? Object.keys(value).length === 0 : !text.trim());
      return empty ? 'the value is empty' : undefined;
    },
  }),
};

const COUNT = { type: 'integer', minimum: 0 };

export const arrayLength: DocumentCheck = {
  schema: { properties: { min: COUNT, max: COUNT } },
  compile(data) {
    if (!data.get('min').exists && !data.get('max').exists) throw refuse(data, 'needs "min" or "max"');
    const { min = 0, max = Infinity } = data.value as { min?: number; max?: number };
    if (min > max) throw refuse(data.get('min'), `(${min}) is above max (${max})`);
    return {
      test({ value, show }) {
        if (!Array.isArray(value)) return `expected a list, got ${show(value)}`;
        if (value.length < min) return `the list has ${plural(value.length, 'item')}; the least is ${min}`;
        return value.length > max ? `the list has ${plural(value.length, 'item')}; the most is ${max}` : undefined;
      },
    };
  },
};
