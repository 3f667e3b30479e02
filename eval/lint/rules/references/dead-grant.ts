import { isSkillOrCommand } from '../../../loader/documents.ts';
import { quote } from '../../../core/text.ts';
import { skillWith } from '../../examples.ts';
import { entriesOf, placeOf } from '../../field-values.ts';
import type { Rule } from '../../rule.ts';
import { deadPath } from '../../dead-paths.ts';

export const deadGrant: Rule = {
  id: 'dead-grant',
  severity: 'warning',
  why: 'A pattern in `allowed-tools` permits nothing, so the user is asked after all. Before a closing `:*` Claude Code takes `*` as a plain character, and a path to a file that the plugin lacks matches no command that can run. A wildcard is INFO beside a plain `Bash`, which permits it all.',
  bad: skillWith('allowed-tools: Bash(git * --dry-run:*)'),
  good: skillWith('allowed-tools: Bash(git * --dry-run*)'),
  *check({ documents, references }) {
    for (const reference of references) {
      if (reference.form === 'grant' && reference.target.kind === 'missing')
        yield deadPath(reference, 'the permitted file');
    }
    for (const { fields } of documents.filter(isSkillOrCommand)) {
      const grants = fields.get('allowed-tools');
      if (!grants.oneOrMany().some(({ string }) => string?.includes(':*)'))) continue;
      const entries = entriesOf(grants);
      for (const entry of entries.filter(({ text }) => /^Bash\(.*\*.*:\*\)$/.test(text))) {
        yield {
          at: placeOf(entry),
          message: `${quote(entry.text)} permits nothing, since "*" is no wildcard before ":*"`,
          help: entry.text.includes(':*,')
            ? 'give each command a Bash(…) of its own'
            : `write ${quote(entry.text.replace(/\*?:\*\)$/, '*)'))}`,
          severity: entries.some(({ text }) => text === 'Bash') ? 'info' : 'warning',
        };
      }
    }
  },
};
