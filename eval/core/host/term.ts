export const HOST_DEFINED = '"The host" means Claude Code.';

/** For a rule's text that is read apart from the manual. */
export const withHostDefined = (text: string): string =>
  /\bthe host\b/i.test(text) ? `${text} ${HOST_DEFINED}` : text;
