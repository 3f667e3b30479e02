import { quote } from '../../../core/text.ts';
import type { Rule } from '../../rule.ts';

export const duplicateJsonKey: Rule = {
  id: 'duplicate-json-key',
  severity: 'warning',
  why: 'The last of two equal keys wins, and the first is lost without a word.',
  bad: { '.claude-plugin/plugin.json': '{ "name": "demo", "version": "1.1.0", "version": "1.0.0" }\n' },
  good: { '.claude-plugin/plugin.json': '{ "name": "demo", "version": "1.1.0" }\n' },
  *checkProject({ json }) {
    for (const { parsed, role } of json) {
      if (role === 'data' || !('data' in parsed)) continue;
      for (const { at, key } of parsed.duplicates()) {
        yield {
          at,
          message: `${quote(key)} is given again, so its earlier value is lost`,
          help: 'merge the two values',
        };
      }
    }
  },
};
