// Field values as the host understands them.
import { TRUE_WORDS } from '../../../core/host/fields.ts';
import type { Location } from '../../../core/lint-report.ts';
import type { Document } from '../../../loader/model.ts';
import type { Data, Span } from '../../../source/data.ts';
import { locate } from '../../../source/location.ts';

/** A string, number or boolean as trimmed text; empty for any other value. */
export const textOf = ({ value }: Data): string =>
  typeof value === 'object' || value === undefined ? '' : String(value).trim();

export const isOn = (data: Data): boolean => TRUE_WORDS.includes(textOf(data).toLowerCase());

export const isSkillOrCommand = ({ kind }: Document): boolean => kind === 'skill' || kind === 'command';

/** What the model reads about a skill or command when it chooses one; empty if the author wrote nothing. */
export function listingText({ fields }: Document): string {
  const when = fields.get('when_to_use').oneOrMany().map(textOf).join(',');
  return [textOf(fields.get('description')), when].filter(Boolean).join(' - ');
}

/** One name in a field that lists tools or skills. */
export interface Entry {
  readonly text: string;
  readonly data: Data;
}

/** Splits at commas and spaces outside round brackets. */
export const entriesOf = (field: Data): Entry[] =>
  field
    .oneOrMany()
    .flatMap((data) => (data.string?.match(/(?:[^\s,(]|\([^)]*\)?)+/g) ?? []).map((text) => ({ text, data })));

/** Each place where the entry is written letter for letter. */
export function spansOf({ text, data }: Entry): Span[] {
  const { start, end } = data.span;
  const written = data.file.text.slice(start, end).matchAll(/(?:[^\s,("']|\([^)]*\)?)+/g);
  return [...written]
    .filter(([token]) => token === text)
    .map(({ index }) => ({ start: start + index, end: start + index + text.length }));
}

export const placeOf = (entry: Entry): Location =>
  locate(entry.data.file, (spansOf(entry)[0] ?? entry.data.span).start);

/** `Bash` of `Bash(git *)`. */
export const toolNameOf = ({ text }: Entry): string => text.replace(/\([^]*/, '');

/** The fields that name tools. */
export function toolFieldsOf(document: Document): Data[] {
  if (document.kind === 'agent') return [document.fields.get('tools'), document.fields.get('disallowedTools')];
  return isSkillOrCommand(document)
    ? [document.fields.get('allowed-tools'), document.fields.get('disallowed-tools')]
    : [];
}
