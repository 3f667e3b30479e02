// Safe reads of objects and JSON that come from outside.

export type JsonObject = Readonly<Record<string, unknown>>;
export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Reads a table by a user's key, without finding `constructor` and its kin on the prototype. */
export const lookUp = <T>(table: Readonly<Record<string, T>>, key: string): T | undefined =>
  Object.hasOwn(table, key) ? table[key] : undefined;

export const listIn = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const recordIn = (value: unknown): Record<string, unknown> => (isRecord(value) ? value : {});

/** Undefined when the text is not JSON. */
export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The JSON object in a server's or model's text. Anything else reads as an object with no members. */
export const parseObject = (text: string): Record<string, unknown> => recordIn(jsonIn(text));

/** A copy with no undefined members, which takes less room. */
export function compact<T extends object>(value: T): T {
  const copy: Partial<T> = {};
  for (const key in value) if (value[key] !== undefined) copy[key] = value[key];
  return copy as T;
}

/** Each text in a JSON value, mapped. `key` is that of the nearest member that holds it. */
export function mapTexts<T>(value: T, map: (text: string, key: string) => string, key = ''): T {
  if (typeof value === 'string') return map(value, key) as T;
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, map, key)) as T;
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, mapTexts(item, map, name)])) as T;
}
