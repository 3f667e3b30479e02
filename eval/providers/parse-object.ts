import { isRecord } from '../core/records.ts';

/** The JSON object in a server's or model's text. Anything else reads as an object with no members. */
export function parseObject(text: string): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(text);
    return isRecord(value) ? value : {};
  } catch {
    return {};
  }
}
