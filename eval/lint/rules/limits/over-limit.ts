import type { Size } from '../../../core/lint-report.ts';
import { formatCount } from '../../../core/text.ts';

export const overLimit = (subject: string, count: number, limit: number, unit: Size['unit'] = 'characters') => ({
  message: `${subject} has ${formatCount(count)} ${unit}; the limit is ${formatCount(limit)}`,
  size: { count, unit },
});
