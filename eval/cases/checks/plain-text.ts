/** Each run of white space becomes one space, and accents take one form. */
export const collapse = (text: string): string => text.normalize().replace(/\s+/g, ' ').trim();

/** As `collapse`, without letter case. The four Turkish letters I are one, since case pairs them differently there. */
export const fold = (text: string): string => collapse(text).toUpperCase().replaceAll('İ', 'I');
