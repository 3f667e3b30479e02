/** Orders by code point, so that a sort gives the same result in every locale. */
export function byCodePoint(a: string, b: string): number {
  const shared = Math.min(a.length, b.length);
  for (let i = 0; i < shared; i++) {
    if (a.charCodeAt(i) !== b.charCodeAt(i)) return (a.codePointAt(i) ?? 0) - (b.codePointAt(i) ?? 0);
  }
  return a.length - b.length;
}

/** Counts code points: an emoji is one character, not two UTF-16 units or four bytes. */
export const countCharacters = (text: string): number =>
  text.length - (text.match(/[\uD800-\uDBFF][\uDC00-\uDFFF]/g)?.length ?? 0);

/** Groups thousands. `toLocaleString` would load ICU data, which costs more than linting a small plugin. */
export const formatCount = (count: number): string => String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ',');

export const plural = (count: number, noun: string, nouns = `${noun}s`): string =>
  `${formatCount(count)} ${count === 1 ? noun : nouns}`;

export const truncate = (text: string, limit: number): string =>
  text.length <= limit ? text : `${text.slice(0, limit - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;

/** A user's value as a message shows it: quoted, on one line and bounded. */
export const quote = (value: unknown): string =>
  typeof value === 'string'
    ? `"${truncate(value, 100).replaceAll('\n', '\\n')}"`
    : truncate(JSON.stringify(value) ?? 'nothing', 100);

/** The words of a camelCase name, in lower case, with `joint` between them. */
export const wordsOf = (name: string, joint: string): string =>
  name.replace(/[A-Z]/g, (capital) => joint + capital).toLowerCase();

export const listChoices = (choices: readonly string[]): string =>
  choices.length < 2 ? choices.join('') : `${choices.slice(0, -1).join(', ')} or ${choices.at(-1)}`;

/** Shows control and text-direction characters, line feeds included, as escapes, so that a file cannot drive the terminal. */
export const printable = (text: string): string =>
  text.replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, (character) => {
    if (character === '\t') return ' ';
    return character === '\n' ? '\\n' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  });

/** A commit's id as git shortens it, and any other ref as it is. */
export const shortRef = (ref: string): string => (/^[\da-f]{40,}$/.test(ref) ? ref.slice(0, 7) : ref);

export const escapeRegex = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
