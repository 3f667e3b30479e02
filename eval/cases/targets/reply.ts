import type { JsonObject } from '../../core/objects.ts';
import { CaseError, type CaseInput, type Output } from '../case.ts';

export const REPLY_KEYS = ['text', 'inputTokens', 'outputTokens', 'turns', 'cost'];

const countWords = (text: string): number => text.match(/\S+/g)?.length ?? 0;

/** The output of a target that reports no usage: words count as tokens. */
export const outputOf = ({ prompt, turns = 1 }: CaseInput, text: string): Output => ({
  text,
  inputTokens: countWords(prompt),
  outputTokens: countWords(text),
  turns: typeof turns === 'number' ? turns : turns.length + 1,
});

/** Reads `{text, inputTokens?, outputTokens?, turns?, cost?}`. A count that cannot be true would defeat the budget. */
export function readReply(input: CaseInput, reply: JsonObject): Output {
  if (typeof reply.text !== 'string') throw new CaseError('the reply is not a JSON object with a "text" string');
  const reported = REPLY_KEYS.slice(1).flatMap((key) => {
    const value = reply[key] ?? undefined;
    if (value === undefined) return [];
    const [fits, kind] = key === 'cost' ? [Number.isFinite, 'number'] : [Number.isSafeInteger, 'whole number'];
    if (!fits(value) || Number(value) < 0) throw new CaseError(`"${key}" in the reply is not a ${kind} of 0 or more`);
    return [[key, value] as const];
  });
  return { ...outputOf(input, reply.text), ...Object.fromEntries(reported) };
}
