import { FALSE_WORDS, FIELDS, TRUE_WORDS, type Field } from '../../../core/host/fields.ts';
import { isRecord, lookUp } from '../../../core/objects.ts';
import { didYouMean } from '../../../core/suggest.ts';
import { listChoices, quote } from '../../../core/text.ts';
import type { Document } from '../../../loader/model.ts';
import type { Data } from '../../../source/data.ts';
import { skillWith } from '../../examples.ts';
import { textOf } from '../../field-values.ts';
import { respellName } from '../../letter-case.ts';
import { replaceOnce } from '../../problems.ts';
import type { Rule } from '../../rule.ts';

export const invalidFieldValue: Rule = {
  id: 'invalid-field-value',
  severity: 'warning',
  why: 'Claude Code drops a value of the wrong type or outside the choices, and reads an unclear yes or no as no. It is CRITICAL for a description, without which the model cannot choose the component, and INFO where nothing is lost, as with a colour or with `arguments` that the body never names.',
  bad: skillWith('effort: hihg'),
  good: skillWith('effort: high'),
  *check({ documents }) {
    for (const document of documents) {
      for (const data of document.fields.members()) {
        const field = fieldOf(document, data.key);
        // An empty field is as good as none, but for the one whose default is true.
        if (!field || (data.value === null && data.key !== 'user-invocable')) continue;
        const wanted = findDemand(field, data);
        if (wanted === undefined) continue;
        const culprit = (field.kind === 'names' && data.items().find(({ string }) => string === undefined)) || data;
        yield {
          at: culprit.at,
          message: `${data.key} must be ${wanted}, but ${culprit === data ? 'is' : 'holds'} ${quote(culprit.value)}`,
          help: helpFor(field, culprit),
          severity: data.key === 'description' ? 'critical' : losesNothing(data, document) ? 'info' : 'warning',
          fix: replaceOnce(
            data.file,
            data.span,
            textOf(data),
            respellName(textOf(data), 'choices' in field ? field.choices : []),
          ),
        };
      }
    }
  },
};

function losesNothing(data: Data, { file }: Document): boolean {
  if (data.key === 'memory') return /^(?:none|false|off|no)$/.test(textOf(data));
  if (data.key !== 'arguments') return ['color', 'compatibility', 'license'].includes(data.key);
  const names = [
    ...data.items().map((item) => textOf(item.get('name'))),
    ...data.members().map(({ key }) => key),
  ].filter(Boolean);
  return names.length > 0 && !names.some((name) => [`$${name}`, `{{${name}}}`].some((use) => file.text.includes(use)));
}

/** The host's validator checks `allowed-tools` in agents too. */
const fieldOf = ({ kind }: Document, key: string): Field | undefined =>
  lookUp<Field>(FIELDS[kind === 'agent' && key === 'allowed-tools' ? 'skill' : kind], key);

/** What the value should have been, or undefined if it is fine. */
function findDemand(field: Field, data: Data): string | undefined {
  const text = textOf(data);
  const unless = (fine: boolean, demand: string) => (fine ? undefined : demand);
  switch (field.kind) {
    case 'string':
      return unless(data.string !== undefined, 'a string');
    case 'text':
      return unless(typeof data.value !== 'object', 'a string');
    case 'boolean':
      return unless([...TRUE_WORDS, ...FALSE_WORDS].includes(text.toLowerCase()), 'true or false');
    case 'count':
      return unless(/^[1-9]\d*$/.test(text), 'a whole number above 0');
    case 'map':
      return unless(isRecord(data.value), 'a map of keys to values');
    case 'names':
      return unless(
        data.oneOrMany().every(({ string }) => string !== undefined),
        'a string or a list of strings',
      );
    case 'choice':
      return unless(
        field.choices.includes(text) || field.also?.test(text) === true,
        listChoices(field.choices.map(quote)),
      );
    case 'any':
      return undefined;
  }
}

function helpFor(field: Field, data: Data): string {
  if (field.kind === 'boolean') return 'write true or false; Claude Code reads this value as false';
  if (field.kind === 'choice')
    return didYouMean(textOf(data), field.choices) ?? 'choose one of these, or remove the field';
  if (field.kind === 'count' || field.kind === 'map') return 'correct the value, or remove the field';
  return field.kind === 'names'
    ? 'list the names, and quote any that holds ": "'
    : 'write one piece of text, in quotes';
}
