import { HANDLER_FIELDS } from '../../../core/host/hook-contract.ts';
import { lookUp } from '../../../core/objects.ts';
import { nearNames } from '../../../core/suggest.ts';
import { quote } from '../../../core/text.ts';
import type { Hook } from '../../../loader/model.ts';
import type { Data } from '../../../source/data.ts';
import { hook } from '../../examples.ts';
import type { Rule } from '../../rule.ts';

const GROUP_FIELDS = ['matcher', 'hooks'];
const ANY_HANDLER_FIELD = Object.values(HANDLER_FIELDS).flat();

export const ignoredHookField: Rule = {
  id: 'ignored-hook-field',
  severity: 'warning',
  why: 'Claude Code ignores a hook field that is misspelt or at the wrong level, so the hook runs without it.',
  bad: hook({ type: 'command', command: 'echo checked', matcher: 'Bash' }),
  good: hook('echo checked', 'PreToolUse', 'Bash'),
  *check({ hooks }) {
    for (const each of hooks) {
      for (const [field, help] of ignoredFields(each)) {
        yield { at: field.keyAt, message: `${quote(field.key)} is ignored here`, help };
      }
    }
  },
};

/** A field that is like none of ours may be newer than our table, and is left alone. */
function* ignoredFields({ group, handler, document }: Hook): Generator<[Data, string]> {
  const slip = (key: string, known: readonly string[]) =>
    nearNames(key.replace(/(?<=^timeout)_?(ms|sec(ond)?s?)$/i, 's'), known)[0];
  for (const field of group.members().filter(({ key }) => !GROUP_FIELDS.includes(key))) {
    const meant = /^(match(es)?|pattern|tools?|tool_?name)$/i.test(field.key)
      ? 'matcher'
      : slip(field.key, GROUP_FIELDS);
    if (meant) yield [field, `did you mean "${meant}"?`];
    else if (ANY_HANDLER_FIELD.includes(field.key)) yield [field, 'move it into the handler, inside "hooks"'];
  }
  const type = handler.get('type').string ?? '';
  const known = lookUp(HANDLER_FIELDS, type);
  if (!known) return;
  for (const field of handler.members()) {
    if (field.key === 'once' && field.value === true && !document)
      yield [field, "remove it: only a skill's hooks take it"];
    if (known.includes(field.key)) continue;
    const meant = slip(field.key, known);
    if (field.key === 'matcher') yield [field, 'move it up one level, beside "hooks"'];
    else if (meant) yield [field, `did you mean "${meant}"?`];
    else if (ANY_HANDLER_FIELD.includes(field.key))
      yield [field, `remove it: a hook of type "${type}" does not take it`];
  }
}
