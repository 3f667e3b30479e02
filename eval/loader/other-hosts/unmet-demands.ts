import type { FieldDemand, FieldDemands, ValueType } from '../../core/other-hosts/host.ts';
import { formatCount, quote } from '../../core/text.ts';
import type { Data } from '../../source/data.ts';
import { locate } from '../../source/location.ts';
import type { Refusal } from './model.ts';

const TYPE_WORDS: Readonly<Record<ValueType, string>> = {
  string: 'text',
  number: 'a number',
  boolean: 'true or false',
  nothing: 'empty',
  strings: 'a list',
  list: 'a list that holds more than text',
  map: 'a map',
};

const TYPE_HELP: Partial<Record<ValueType, string>> = {
  string: 'write it as text, in quotes',
  boolean: 'write true or false, with no quotes',
  map: 'write it as indented "key: value" lines',
};

function typeOf(value: unknown): ValueType {
  if (value === null) return 'nothing';
  if (Array.isArray(value)) return value.every((item) => typeof item === 'string') ? 'strings' : 'list';
  const type = typeof value;
  return type === 'string' || type === 'number' || type === 'boolean' ? type : 'map';
}

/** One refusal for each field of a manifest, or of front matter, that is not as the host demands. */
export const unmetDemands = (data: Data, demands: FieldDemands): Refusal[] =>
  Object.entries(demands).flatMap(([key, demand]) => refuseField(data.get(key), demand) ?? []);

export const lacksField = ({ file }: Pick<Data, 'file'>, key: string): Refusal => ({
  at: locate(file, 0),
  cause: `it has no "${key}"`,
  help: `add a "${key}"`,
});

function refuseField(field: Data, { required, types, notEmpty, longest, pattern }: FieldDemand): Refusal | undefined {
  if (!field.exists) return required && lacksField(field, field.key);
  const refuse = (fault: string, help: string) => ({
    at: field.value === null ? field.keyAt : field.at,
    cause: `"${field.key}" ${fault}`,
    help,
  });
  const type = typeOf(field.value);
  const text = field.string;
  if (type === 'nothing' ? notEmpty || (types && !types.includes(type)) : notEmpty && text?.trim() === '')
    return refuse('is empty', required ? 'give it a value' : 'give it a value, or remove it');
  if (types?.[0] && !types.includes(type))
    return refuse(`is ${TYPE_WORDS[type]}, not ${TYPE_WORDS[types[0]]}`, TYPE_HELP[types[0]] ?? 'correct it');
  if (text === undefined) return undefined;
  // A block that ends at the closing fence loses its last line end.
  const length = text.length - Number(text.endsWith('\n') && field.file.text.startsWith('---', field.span.end));
  if (longest && length > longest)
    return refuse(
      `is over ${formatCount(longest)} characters`,
      `shorten it: this one counts as ${formatCount(length)}`,
    );
  if (pattern && !pattern.regex.test(text))
    return refuse('has a character that is not allowed', `in place of ${quote(text)}, use only ${pattern.words}`);
  return undefined;
}
