import type { ToolCall } from '../../core/cases-report.ts';
import { formatCount } from '../../core/text.ts';

/** The calls' inputs and results share this many characters, so that a long session still fits in one request. */
export const EVIDENCE_SHOWN = 60_000;
/** When not all fits, results give way first, down to this share. Inputs say what the agent did. */
const RESULTS_SHARE = 0.25;

const sizeOf = (texts: readonly string[]): number => texts.reduce((size, { length }) => size + length, 0);

/** The greatest length to which the longest texts can be cut so that all fit the room. */
function longestFitting(texts: readonly string[], room: number): number {
  const lengths = texts.map(({ length }) => length).sort((a, b) => a - b);
  let left = room;
  for (const [i, length] of lengths.entries()) {
    const share = Math.floor(left / (lengths.length - i));
    if (length > share) return share;
    left -= length;
  }
  return Infinity;
}

/** Keeps both ends of a text, and says what is gone. */
function cutMiddle(text: string, length: number): string {
  if (text.length <= length) return text;
  const half = Math.floor(length / 2);
  const [start, end] = [text.slice(0, half), text.slice(text.length - half)];
  // A cut can split an emoji, and the API refuses half of one.
  return `${start}[${formatCount(text.length - 2 * half)} characters cut]${end}`.replace(/\p{Cs}/gu, '');
}

/** A session's tool calls as the judge is shown them. Nothing is cut while the whole fits. */
export function describeCalls(calls: readonly ToolCall[]): { text: string; size: number } {
  const inputs = calls.map(({ input }) => JSON.stringify(input) ?? '');
  const results = calls.map(({ result = '' }) => JSON.stringify(result));
  const forInputs = Math.min(
    sizeOf(inputs),
    EVIDENCE_SHOWN - Math.min(sizeOf(results), RESULTS_SHARE * EVIDENCE_SHOWN),
  );
  const [input, result] = [longestFitting(inputs, forInputs), longestFitting(results, EVIDENCE_SHOWN - forInputs)];
  const lines = calls.map(
    ({ name, failed }, i) =>
      `${i + 1}. ${name} ${cutMiddle(inputs[i] ?? '', input)}\n${failed ? 'failed' : 'result'}: ${cutMiddle(results[i] ?? '', result)}`,
  );
  return { text: lines.join('\n'), size: sizeOf(inputs) + sizeOf(results) };
}
