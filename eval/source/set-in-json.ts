import { applyEdits, modify } from 'jsonc-parser';

/** A value, by the keys that lead to it. With none, the key goes. */
export type Setting = readonly [keys: readonly string[], value?: unknown];

/** Keeps the rest of the text as it is written, and follows its indents and line ends. */
export function setInJson(text: string, settings: readonly Setting[]): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent.length };
  return settings.reduce(
    (json, [keys, value]) => applyEdits(json, modify(json, [...keys], value, { formattingOptions })),
    text,
  );
}
