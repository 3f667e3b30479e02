/** Syntax by the minor version of Python 3 that brought it, as it shows on the line of an error. */
const ADDED: readonly (readonly [number, RegExp])[] = [
  [9, /^\s*@|:=/],
  [10, /^\s*(match|case)\b.*[:([]\s*(#.*)?$|\bas\s+\w+\s*([,)]|$)/],
  [11, /^\s*except\s*\*|[[,:]\s*\*\w/],
  [12, /^\s*(type\s+\w+\s*(\[|=\s*\S)|(async\s+)?(def|class)\s+\w+\s*\[)/],
  [13, /^\s*(type|(async\s+)?def|class)\s+\w+\s*\[[^\]]*=/],
  [14, /^\s*except\*?\s+[\w.]+(\s*,\s*[\w.]+)+\s*:|(?<![\w"'\\%])(t|rt|tr)["'][^"']*\{/i],
  [15, /^\s*lazy\s+(import|from)\b|[[({]\s*\*\*?[\w.]+\s+for\b/],
];
const LONGEST_LINE = 2000;
const LONGEST_STRING = 10_000;

/** Whether an error that Python 3.`minor` reports on a line may only mean that the script needs a later version. */
export function mayBeNewerSyntax(text: string, lineStart: number, message: string, minor: number): boolean {
  const line = text.slice(lineStart, lineStart + LONGEST_LINE).split('\n', 1)[0] ?? '';
  if (ADDED.some(([since, pattern]) => since > minor && pattern.test(line))) return true;
  // The subject of a `match` may run over several lines.
  if (minor < 10 && /^.*:\s*\n\s*case\s/.test(text.slice(lineStart, lineStart + LONGEST_LINE))) return true;
  if (minor >= 12) return false;
  // An error inside an f-string is reported where the string, or the run of strings, ends.
  const from = message.startsWith('f-string') ? Math.max(0, lineStart - LONGEST_STRING) : lineStart;
  const region = text.slice(from, lineStart + line.length);
  return [...region.matchAll(/\b(?:f|rf|fr)("""|'''|"|')/gi)].some(({ 0: opening, 1: quote = '', index }) => {
    const start = from + index + opening.length;
    return isLiberalFString(text.slice(start, start + LONGEST_STRING), quote);
  });
}

/** Whether an f-string is well formed and has in a field what only PEP 701 allows: its own quote, a backslash or a new line. */
function isLiberalFString(rest: string, quote: string): boolean {
  let depth = 0;
  let liberal = false;
  for (let i = 0; i < rest.length; i++) {
    const character = rest.charAt(i);
    if (depth > 0 && (character === '"' || character === "'")) {
      const inner = /^("""[^]*?"""|'''[^]*?'''|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*')/.exec(rest.slice(i))?.[0];
      if (!inner) return false;
      liberal ||= inner.includes(quote) || inner.includes('\\');
      i += inner.length - 1;
    } else if (depth > 0) {
      liberal ||= character === '#' || (character === '\n' && quote.length === 1);
      depth += character === '{' ? 1 : character === '}' ? -1 : 0;
    } else if (rest.startsWith(quote, i)) return liberal;
    else if (character === '\n' && quote.length === 1) return false;
    else if (character === '\\' || rest.startsWith('{{', i)) i++;
    else if (character === '{') depth = 1;
  }
  return false;
}
