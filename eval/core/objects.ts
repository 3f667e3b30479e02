// Safe reads of objects that come from outside.
export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Reads a table by a user's key, without finding `constructor` and its kin on the prototype. */
export const lookUp = <T>(table: Readonly<Record<string, T>>, key: string): T | undefined =>
  Object.hasOwn(table, key) ? table[key] : undefined;

export const listIn = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const recordIn = (value: unknown): Record<string, unknown> => (isRecord(value) ? value : {});
