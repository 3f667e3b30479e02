// What looks like a credential, and how it is kept out of reports.

const NAME = /authorization|token|secret|password|api[-_]?key/i;
const PLACEHOLDER = /your|example|xxx|change|replace|placeholder|dummy|insert|here/i;

const looksReal = (value: string): boolean => /\d/.test(value) && /[a-z]/i.test(value) && !PLACEHOLDER.test(value);

/** Whether a header or variable holds a credential, perhaps after a scheme such as `Bearer`. */
export const isCredential = (name: string, value: string): boolean =>
  NAME.test(name) && /^(\w+ )?(?=\S*\d)(?=\S*[a-z])[\w.+=-]{20,2000}$/i.test(value) && !PLACEHOLDER.test(value);

/**
 * Wider than `isCredential`, since hiding too much costs little. These read text, so they also serve a script, and a
 * file that does not parse. The first group is the credential.
 */
const IN_TEXT = [
  // After its name, as a key, a variable, a query parameter or a flag. A value with a slash and a dot is a path.
  new RegExp(
    String.raw`(?:${NAME.source}|bearer)(?:[^\n"':=]{0,80}["']?\s{0,80}[:=]|["']?,|(?=\s))[\s"'\\>|]{0,200}(?:\w{1,20} )?` +
      String.raw`(\w[\w+=/-]{19,2000}(?![\w+=/.-])|[\w.+=-]{20,2000}(?![\w+=/.-]))`,
    'gi',
  ),
  // By the prefix that its issuer gives it.
  /\b((?:gh[pousr]_|github_pat_|glpat-|sk-|sk_live_|xox[abp]-|AKIA|AIza)[\w-]{16,2000})/g,
  // The password in a URL.
  /:\/\/[\w.-]{0,80}:([^\s"'@/${}<>]{8,200})@/g,
];

/** A credential is known by its pieces, so that one which a message cuts short is still hidden. */
export const PIECE_LENGTH = 8;

export type Redact = (text: string) => string;

/** Stars out, in any text, the credentials that `source` holds. The length stays, so columns stay true. */
export function redactorOf(source: string): Redact {
  const pieces = new Set<string>();
  for (const pattern of IN_TEXT) {
    for (const [, value = ''] of source.matchAll(pattern)) {
      if (!looksReal(value)) continue;
      for (let i = 0; i < value.length; i += PIECE_LENGTH)
        pieces.add(value.slice(0, i + PIECE_LENGTH).slice(-PIECE_LENGTH));
    }
  }
  if (pieces.size === 0) return (text) => text;
  return (text) => {
    const units = text.split('');
    for (let i = 0; i < text.length; i++)
      if (pieces.has(text.slice(i, i + PIECE_LENGTH))) units.fill('*', i, i + PIECE_LENGTH);
    return units.join('');
  };
}
