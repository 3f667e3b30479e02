import { escapeMarkup } from '../markup.ts';

/** Text that is already markup. A string is never taken for it. */
export interface Markup {
  readonly markup: string;
}

type Part = Markup | string | number | false | undefined | readonly Part[];

/** Escapes each value that is not `Markup`, so that no caller has to remember to. */
export const html = (literals: TemplateStringsArray, ...parts: readonly Part[]): Markup => ({
  markup: literals.map((literal, i) => literal.replace(/\n\s+/g, '\n') + render(parts[i])).join(''),
});

function render(part: Part): string {
  if (part === false || part === undefined) return '';
  if (typeof part !== 'object') return escapeMarkup(String(part));
  return 'markup' in part ? part.markup : part.map(render).join('');
}

/** Our own text, with what it puts between backticks as code. */
export const withCode = (text: string): Markup =>
  html`${text.split(/(`+)(.+?)\1(?!`)/).map((part, i) => [part, '', html`<code>${part}</code>`][i % 3])}`;
