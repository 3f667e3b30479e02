import type { Temperature } from '../core/judge-run.ts';
import { lookUp } from '../core/objects.ts';
import type { Settings, Usage } from './provider.ts';

export const DEFAULT_MODEL = 'claude-haiku-4-5';

/** Pinned for good: an alias that followed new releases would change the judge unasked. */
const ALIASES = { haiku: DEFAULT_MODEL, sonnet: 'claude-sonnet-4-6' };

/** US dollars for a million input and output tokens, from Anthropic's price list of December 2026. */
const PRICES: Readonly<Record<string, readonly [number, number]>> = {
  'claude-haiku-4-5': [1, 5],
  'claude-haiku-5-5': [0.1, 0.5],
  'claude-sonnet-4-6': [3, 15],
  'claude-sonnet-5-5': [2, 10],
  'claude-sonnet-5-6': [2, 10],
  'claude-opus-4-6': [5, 25],
  'claude-opus-5-5': [4, 20],
  'claude-opus-5-6': [4, 20],
  'claude-fable-5-1': [10, 50],
};

/** Prices for a prompt of more than this many tokens. */
const LONG_PROMPT = 100_000;
const LONG_PROMPT_PRICES: typeof PRICES = { 'claude-haiku-5-5': [0.5, 2.5] };

/** Also of an id on Bedrock, as `us.anthropic.claude-haiku-4-5-20251001-v1:0`, or Vertex, as `claude-haiku-4-5@20251001`. */
const undated = (model: string): string =>
  model.replace(/^.*\banthropic\./, '').replace(/([-@]\d{8})?(-v\d+(:\d+)?)?$/, '');

export const resolveModel = (name: string): string => lookUp(ALIASES, name.trim().toLowerCase()) ?? name.trim();

/** These take a temperature and think only when asked. Later models reject the one and do the other by default. */
export const isPlainModel = (model: string): boolean => /^claude-(haiku|sonnet|opus)-4-[56]$/.test(undated(model));

/** Under any gateway's name for it, such as `anthropic/claude-haiku-4.5`. */
export const isClaude = (model: string): boolean => model.includes('claude-');

/** Claude models after 4.6 refuse one, and so do OpenAI's first reasoning models. */
export const takesTemperature = (model: string): boolean =>
  isClaude(model)
    ? /claude-(3|[a-z]+-4[-.][56](?!\d))/.test(model)
    : !/^(o\d(-|$)|gpt-5(-mini|-nano)?(-[\d-]+)?$)/.test(model);

/** With none sent, Claude samples at 1. */
export function temperatureOf(model: string, { temperature }: Settings): Temperature {
  if (typeof temperature === 'number') return temperature;
  return isClaude(model) ? 1 : 'default';
}

/** In US dollars; undefined when the price is not known. */
export function costOf(model: string, { inputTokens, outputTokens }: Usage): number | undefined {
  const name = undated(model);
  const price = (inputTokens > LONG_PROMPT ? lookUp(LONG_PROMPT_PRICES, name) : undefined) ?? lookUp(PRICES, name);
  return price && (inputTokens * price[0] + outputTokens * price[1]) / 1e6;
}

/** The model to try when this one cannot rank a rubric's samples. */
export function strongerThan(model: string): string | undefined {
  if (model.startsWith('claude-haiku')) return ALIASES.sonnet;
  return model.startsWith('claude-sonnet') ? 'claude-opus-5-5' : undefined;
}
