import { FIELDS } from '../../../core/host/fields.ts';
import type { Severity } from '../../../core/lint-report.ts';
import { lookUp } from '../../../core/objects.ts';
import { quote } from '../../../core/text.ts';
import type { Document } from '../../../loader/model.ts';
import type { Data } from '../../../source/data.ts';
import { skillWith } from '../../examples.ts';
import { textOf } from '../../field-values.ts';
import { replaceOnce } from '../../problems.ts';
import type { Problem, Rule } from '../../rule.ts';
import { meantField } from './meant-field.ts';

/** Notes for people and catalogues, from which nobody expects an effect. */
const NOTES = new Set(
  'author authors category compatibility date homepage keywords license metadata repository source tags title version'.split(
    ' ',
  ),
);

/** Nothing is lost with these: an agent has its own context, and a list of agents or arguments is a note. */
const IDLE = new Set(['color', 'context', 'agent', 'agents', 'args']);
const DEFAULTS = { 'user-invocable': 'true', 'disable-model-invocation': 'false' };

export const unknownField: Rule = {
  id: 'unknown-field',
  severity: 'warning',
  why: 'Claude Code ignores a key that it does not know, so a misspelt or misplaced field has no effect. A key that resembles no field may be for another program or a newer Claude Code, and is INFO, as is one that is empty, asks for the default or stands beside the right field.',
  bad: skillWith('disable_model_invocation: true'),
  good: skillWith('disable-model-invocation: true\nversion: 1.0.0'),
  *check(plugin) {
    for (const document of plugin.documents) {
      // The host reads only a project's rules; a plugin's are for its own use.
      if (document.kind === 'rule' && plugin.kind !== 'project') continue;
      for (const field of document.fields.members()) {
        if (Object.hasOwn(FIELDS[document.kind], field.key) || NOTES.has(field.key)) continue;
        const problem = explain(document, field);
        if (problem) yield problem;
      }
    }
  },
};

const lettersOf = (key: string): string => key.toLowerCase().replace(/[-_ ]/g, '').replace('invokable', 'invocable');

const isEmpty = ({ value }: Data): boolean => value === '' || (Array.isArray(value) && value.length === 0);

const severityOf = (key: string, field: Data): Severity =>
  IDLE.has(field.key) || isEmpty(field) || lookUp(DEFAULTS, key) === textOf(field) ? 'info' : 'warning';

function explain(document: Document, field: Data): Problem | undefined {
  const { kind, fields } = document;
  const ignored = `${quote(field.key)} is not a field of ${kind === 'outputStyle' ? 'output style' : kind}s, so it is ignored`;
  const meant = meantField(document, field.key);
  if (meant !== undefined && !fields.get(meant).exists) {
    const effect = kind === 'agent' && meant === 'tools' ? ' and the agent gets every tool' : '';
    const isSpelling = lettersOf(field.key) === lettersOf(meant);
    const fix = replaceOnce(field.file, field.keySpan, field.key, isSpelling ? meant : undefined);
    const severity = severityOf(meant, field);
    return { at: field.keyAt, message: ignored + effect, help: `did you mean ${quote(meant)}?`, fix, severity };
  }
  if (kind === 'rule') return undefined;
  const owner = (['skill', 'agent'] as const).find((other) => Object.hasOwn(FIELDS[other], field.key));
  if (owner)
    return {
      at: field.keyAt,
      message: ignored,
      help: `remove it: only ${owner}s have this field`,
      severity: meant === undefined ? severityOf(field.key, field) : 'info',
    };
  return { at: field.keyAt, message: ignored, help: 'remove it', doubt: 'another program may read it' };
}
