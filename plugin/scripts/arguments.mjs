const WORD = /(?:"[^"]*"|'[^']*'|\S)+/g;

/**
 * Splits what the user typed after the command. Pairs of quotes group words. Every other character is itself.
 *
 * The skills pass it in a quoted here-document. The host writes a `!` that starts a word as `\!`, so no argument can
 * spell their delimiter, which holds one. The host also ends the command at three backticks, which the missing closing
 * tag gives away.
 * @param {string} input
 */
export function readArguments(input) {
  const typed = /^\s*<arguments>(.*)<\/arguments>\s*$/s.exec(input)?.[1];
  if (typed === undefined) throw new Error('the arguments were cut short; they cannot hold three backticks in a row');
  const words = typed.replace(/(^|\s)\\!/g, '$1!').match(WORD) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}
