import { isRecord } from './objects.ts';

/** Undefined when the text is not JSON. */
export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The JSON object in a server's or model's text. Anything else reads as an object with no members. */
export function parseObject(text: string): Record<string, unknown> {
  const value = jsonIn(text);
  return isRecord(value) ? value : {};
}
