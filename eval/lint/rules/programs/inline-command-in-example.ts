import { groupBy } from '../../../core/lists.ts';
import { quote } from '../../../core/text.ts';
import { locate } from '../../../source/location.ts';
import { skillBody } from '../../examples.ts';
import type { Rule } from '../../rule.ts';

export const inlineCommandInExample: Rule = {
  id: 'inline-command-in-example',
  severity: 'warning',
  why: 'Claude Code runs an inline command even inside a code fence, each time the skill loads. If it fails or is not permitted, the skill stops.',
  bad: skillBody('Write it so:\n\n```markdown\nStatus: !`git status`\n```'),
  good: skillBody('Write it so:\n\n```markdown\nStatus: \\!`git status`\n```'),
  *check({ programs }) {
    const examples = programs.commands.filter(({ inExample }) => inExample);
    for (const [file, [first, ...others]] of groupBy(examples, (command) => command.file)) {
      if (!first) continue;
      yield {
        at: locate(file, first.offsetOf(0)),
        message: `the example ${quote(first.text)} will be run${others.length > 0 ? `, with ${others.length} more in this file` : ''}`,
        help: 'put a backslash before the "!", or move the example to a file that the skill links to',
      };
    }
  },
};
