import type { Reporter } from './reporter.ts';

/** `JSON.stringify` leaves DEL and the C1 controls raw, and some terminals obey them. */
export const stringify = (value: unknown): string =>
  `${JSON.stringify(value, null, 2).replace(/[\u007f-\u009f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`)}\n`;

export const renderJson: Reporter = (report) => stringify(report);
