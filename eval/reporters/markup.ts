import { printable } from '../core/text.ts';

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

/** One line of text for XML or HTML, as content or in an attribute. XML forbids some characters even as entities. */
export const escapeMarkup = (text: string): string =>
  printable(text).replace(/[&<>"'\p{Cs}\uFFFE\uFFFF]/gu, (character) => ENTITIES[character] ?? '\uFFFD');
