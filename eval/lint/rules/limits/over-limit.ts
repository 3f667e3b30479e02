import { formatCount } from '../../../core/text.ts';

export const overLimit = (subject: string, count: number, limit: number, unit = 'characters'): string =>
  `${subject} has ${formatCount(count)} ${unit}; the limit is ${formatCount(limit)}`;
