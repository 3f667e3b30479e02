import { isRecord, jsonIn, lookUp, type JsonObject } from '../objects.ts';
import { HOOK_OUTPUT } from './hook-contract.ts';
import { whyRejected } from './hook-output.ts';
import type { Remark } from './hook-remarks.ts';

/** Standard output as Claude Code 2.1.358 reads it, whatever the exit code: JSON that it takes, text, or an error. */
export interface Reading {
  readonly output?: JsonObject;
  readonly text?: string;
  readonly error?: Remark;
}

/** A line of JSON that is no answer to the host. Several of them are plain text. */
function isLogLine(line: string): boolean {
  const value = jsonIn(line.trim() || 'null');
  return isRecord(value) ? !Object.keys(value).some((key) => lookUp(HOOK_OUTPUT, key)) : value !== undefined;
}

export function readOutput(event: string, stdout: string): Reading {
  const text = stdout.trim();
  if (!text.startsWith('{') || !text.endsWith('}')) return { text };
  const output = jsonIn(text);
  if (!isRecord(output)) {
    if (text.split('\n').every(isLogLine)) return { text };
    const message = 'its output looks like JSON but is not one valid object, so Claude Code drops it';
    return { error: { kind: 'invalid-json', message } };
  }
  const reasons = whyRejected(event, output);
  if (reasons.length === 0) return { output };
  return { error: { kind: 'rejected-output', message: `Claude Code drops all of its output: ${reasons.join('; ')}` } };
}
