import { lookUp } from '../core/objects.ts';
import type { Usage } from './provider.ts';

export const DEFAULT_MODEL = 'claude-haiku-4-5';

/** Pinned for good: an alias that followed new releases would change the judge unasked. */
const ALIASES = { haiku: DEFAULT_MODEL, sonnet: 'claude-sonnet-4-6' };

/** US dollars for a million input and output tokens, from Anthropic's price list of December 2026. */
const PRICES: Readonly<Record<string, readonly [number, number]>> = {
  'claude-haiku-4-5': [1, 5],
  'claude-haiku-5-5': [0.1, 0.5],
  'claude-sonnet-4-6': [3, 15],
  'claude-sonnet-5-5': [2, 10],
  'claude-opus-5-5': [4, 20],
  'claude-fable-5-1': [10, 50],
};

const undated = (model: string): string => model.replace(/-\d{8}$/, '');

export const resolveModel = (name: string): string => lookUp(ALIASES, name.trim().toLowerCase()) ?? name.trim();

/** These take a temperature and think only when asked. Later models reject the one and do the other by default. */
export const isPlainModel = (model: string): boolean => /^claude-(haiku|sonnet|opus)-4-[56]$/.test(undated(model));

/** In US dollars; undefined when the price is not known. */
export function costOf(model: string, { inputTokens, outputTokens }: Usage): number | undefined {
  const price = lookUp(PRICES, undated(model));
  return price && (inputTokens * price[0] + outputTokens * price[1]) / 1e6;
}

/** The model to try when this one cannot rank a rubric's samples. */
export function strongerThan(model: string): string | undefined {
  if (model.startsWith('claude-haiku')) return ALIASES.sonnet;
  return model.startsWith('claude-sonnet') ? 'claude-opus-5-5' : undefined;
}
