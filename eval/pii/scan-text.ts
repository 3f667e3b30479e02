import { DETECTORS } from './detectors.ts';

interface Find {
  readonly kind: string;
  readonly offset: number;
  readonly length: number;
  readonly masked: string;
}

/** Shows two characters at each end, and fewer of a short value. */
function mask(value: string): string {
  const shown = value.length < 10 ? 1 : 2;
  return `${value.slice(0, shown)}${'*'.repeat(Math.min(20, value.length - 2 * shown))}${value.slice(-shown)}`;
}

const ESCAPE = /\\(?:u([\da-fA-F]{4})|[nrt"\\])|[\u00a0\u2007\u2009\u202f]/g;

/**
 * Reads the escapes of a JSON string, where the `n` of a `\n` would otherwise join the value after it. `shifts` holds,
 * for each escape, where it ends in the result and how far the original is ahead from there on.
 */
function unescape(original: string): { text: string; shifts: [number, number][] } {
  const shifts: [number, number][] = [];
  let ahead = 0;
  const text = original.replace(ESCAPE, (escape: string, code: string | undefined, at: number) => {
    if (escape.length === 1) return ' ';
    shifts.push([at - ahead + 1, (ahead += escape.length - 1)]);
    if (code) return String.fromCharCode(parseInt(code, 16)).replace('\u00a0', ' ');
    return escape === '\\"' ? '"' : '\n';
  });
  return { text, shifts };
}

function findsIn(text: string): Find[] {
  const finds: Find[] = [];
  const taken = new Uint8Array(text.length);
  for (const { kind, pattern, overruns, confirm } of DETECTORS) {
    const search = new RegExp(pattern);
    for (let match = search.exec(text); match; match = search.exec(text)) {
      const { index: offset } = match;
      const value = confirm(match[0]);
      search.lastIndex = offset + (value?.length ?? (overruns ? 1 : match[0].length));
      if (value === undefined || taken.subarray(offset, offset + value.length).includes(1)) continue;
      taken.fill(1, offset, offset + value.length);
      finds.push({ kind, offset, length: value.length, masked: mask(value) });
    }
  }
  return finds.sort((a, b) => a.offset - b.offset);
}

/** The personal data and keys in a text, in order. */
export function scanText(original: string): Find[] {
  const { text, shifts } = unescape(original);
  let next = 0;
  return findsIn(text).map((find) => {
    while ((shifts[next]?.[0] ?? Infinity) <= find.offset) next++;
    return { ...find, offset: find.offset + (shifts[next - 1]?.[1] ?? 0) };
  });
}

/** For a file's name, which a report has to show. */
export const maskText = (text: string): string =>
  findsIn(text).reduceRight(
    (rest, { offset, length, masked }) => rest.slice(0, offset) + masked + rest.slice(offset + length),
    text,
  );
