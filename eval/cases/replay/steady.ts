import { hashOf } from '../../core/hash.ts';

const DAY_MS = 86_400_000;

/** A time of day, an id drawn at random, and what a subagent used. */
const PASSING =
  /(?<!\d)\d\d:\d\d(:\d\d(\.\d+)?)?(?!\d)|\b[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\b|<usage>[^<]*<\/usage>/g;

/** The hash of a text, which is the same on another day and with other line ends. */
export function steadyHash(text: string): string {
  // In some time zone, each of these is today.
  const today = [-DAY_MS, 0, DAY_MS].map((shift) => new Date(Date.now() + shift).toISOString().slice(0, 10));
  return hashOf(
    text
      .replaceAll('\r\n', '\n')
      .replace(new RegExp(today.join('|'), 'g'), '')
      .replace(PASSING, ''),
  );
}
