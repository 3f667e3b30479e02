import { stripVTControlCharacters } from 'node:util';
import { truncate } from '../core/text.ts';
import type { Plugin } from '../loader/model.ts';
import type { Session } from '../runtime/session.ts';

/** Where, and within what limits, the parts of one plugin are run. */
export interface Testbed {
  readonly plugin: Plugin;
  readonly session: Session;
  readonly signal: AbortSignal;
  /** How long to wait for one hook or server. */
  readonly seconds: number;
  /** Holds work back while the processors are busy, so that its time is its own. */
  readonly inTurn: <T>(work: () => Promise<T>) => Promise<T>;
}

/** A text of an observation, short enough for a message. */
export const inBrief = (text: string): string =>
  truncate(stripVTControlCharacters(text.slice(0, 4000)).replace(/\s+/g, ' ').trim(), 300);
