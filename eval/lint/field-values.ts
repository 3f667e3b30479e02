// Field values as the host understands them.
import { TRUE_WORDS } from '../core/host/fields.ts';
import type { Location } from '../core/lint-report.ts';
import { groupBy } from '../core/lists.ts';
import { isSkillOrCommand } from '../loader/documents.ts';
import type { Document } from '../loader/model.ts';
import type { Data, Span } from '../source/data.ts';
import { locate } from '../source/location.ts';

/** A string, number or boolean as trimmed text; empty for any other value. */
export const textOf = ({ value }: Data): string =>
  typeof value === 'object' || value === undefined ? '' : String(value).trim();

export const isOn = (data: Data): boolean => TRUE_WORDS.includes(textOf(data).toLowerCase());

/** Whether only the user may invoke a skill or command. */
export const isManual = ({ fields }: Document): boolean => isOn(fields.get('disable-model-invocation'));

/** What the model reads about a skill or command when it chooses one; empty if the author wrote nothing. */
export function listingText({ fields }: Document): string {
  const when = fields.get('when_to_use').oneOrMany().map(textOf).join(',');
  return [textOf(fields.get('description')), when].filter(Boolean).join(' - ');
}

/** One name in a field that lists tools or skills. */
export interface Entry {
  readonly text: string;
  readonly data: Data;
  /** Each place where it is written letter for letter. */
  readonly spans: () => Span[];
}

/** Splits at commas and spaces outside round brackets. A name that one string repeats is one entry. */
export const entriesOf = (field: Data): Entry[] =>
  field.oneOrMany().flatMap((data) => {
    let written: Map<string, Span[]> | undefined;
    const names = new Set(data.string?.match(/(?:[^\s,(]|\([^)]*\)?)+/g));
    return [...names].map((text) => ({ text, data, spans: () => (written ??= findWords(data)).get(text) ?? [] }));
  });

function findWords({ file, span }: Data): Map<string, Span[]> {
  const words = [...file.text.slice(span.start, span.end).matchAll(/(?:[^\s,("']|\([^)]*\)?)+/g)];
  const spans = words.map(({ index, 0: word }) => ({
    start: span.start + index,
    end: span.start + index + word.length,
  }));
  return groupBy(spans, ({ start, end }) => file.text.slice(start, end));
}

export function placeOf({ data, spans }: Entry): Location {
  const [span] = spans();
  return span ? locate(data.file, span.start, span.end) : data.at;
}

export const hasOpenBracket = (text: string): boolean => text.lastIndexOf('(') > text.lastIndexOf(')');

/** `Bash` of `Bash(git *)`. */
export const toolNameOf = ({ text }: Entry): string => text.replace(/\([^]*/, '');

/** The fields that name tools. */
export function toolFieldsOf(document: Document): Data[] {
  if (document.kind === 'agent') return [document.fields.get('tools'), document.fields.get('disallowedTools')];
  return isSkillOrCommand(document)
    ? [document.fields.get('allowed-tools'), document.fields.get('disallowed-tools')]
    : [];
}
