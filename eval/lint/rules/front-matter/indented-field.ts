import { FIELDS } from '../../../core/host/fields.ts';
import { quote } from '../../../core/text.ts';
import { locate } from '../../../source/location.ts';
import { skill } from '../../examples.ts';
import type { Rule } from '../../rule.ts';

/** Keys that nobody writes as prose or as a note. */
const SWITCH =
  /^[ \t]+(allowed-tools|disallowed-tools|disallowedTools|argument-hint|disable-model-invocation|user-invocable|tools|model):[ \t]/gm;
/** Under `metadata` these may only describe the skill. */
const COMMON_WORDS = ['tools', 'model'];

export const indentedField: Rule = {
  id: 'indented-field',
  severity: 'warning',
  why: 'A field counts only at the top level. Indented, it becomes part of the description or the metadata above it, and has no effect. An `argument-hint` under `metadata` is INFO, since only a hint is lost.',
  bad: skill('description: >\n  Ships a release.\n  disable-model-invocation: true'),
  good: skill('description: >\n  Ships a release.\ndisable-model-invocation: true'),
  *check({ documents }) {
    for (const { kind, file, fields, frontMatter } of documents) {
      if (!frontMatter.span) continue;
      const { start, end } = frontMatter.span;
      const seen = new Set<string>();
      for (const { index, 0: line, 1: key = '' } of file.text.slice(start, end).matchAll(SWITCH)) {
        if (seen.has(key) || !Object.hasOwn(FIELDS[kind], key) || fields.get(key).exists) continue;
        seen.add(key);
        const offset = start + index + line.indexOf(key);
        const parent = ['description', 'when_to_use', 'metadata']
          .map((name) => fields.get(name))
          .find((field) => field.exists && field.span.start <= offset && offset < field.span.end);
        if (!parent || (parent.key === 'metadata' && COMMON_WORDS.includes(key))) continue;
        // An example inside a description is followed by more of it.
        if (parent.key !== 'metadata' && /\n[ \t]*(?:[^\sa-z]|[\w-]+ )/.test(file.text.slice(offset, parent.span.end)))
          continue;
        yield {
          at: locate(file, offset),
          message: `${quote(key)} is indented under ${quote(parent.key)}, so it is ignored`,
          help: 'move it to the start of its line',
          severity: parent.key === 'metadata' && key === 'argument-hint' ? 'info' : undefined,
        };
      }
    }
  },
};
