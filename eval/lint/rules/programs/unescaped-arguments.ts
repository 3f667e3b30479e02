import { groupBy } from '../../../core/lists.ts';
import { locate } from '../../../source/location.ts';
import { skill } from '../../examples.ts';
import type { Rule } from '../../rule.ts';

const FREE_TEXT = /prompt|text|message|description|query|question|task|topic|note|summary|reason|title|request/i;
const QUOTED_HERE_DOCUMENT = /<<-?\s?["'\\]/;

const noting = (body: string) =>
  skill('description: Saves a note.\nargument-hint: <text>\nallowed-tools: Bash', `\`\`\`!\n${body}\n\`\`\``);

export const unescapedArguments: Rule = {
  id: 'unescaped-arguments',
  severity: 'warning',
  why: 'Claude Code pastes $ARGUMENTS into an inline command as it was typed, so a quote stops the skill and other signs run as shell code. It is INFO unless `argument-hint` asks for free text.',
  bad: noting('echo "$ARGUMENTS" >> notes.txt'),
  good: noting("cat >> notes.txt <<'END'\n$ARGUMENTS\nEND"),
  *check({ documents, programs }) {
    const pasting = programs.commands.filter(
      ({ launcher, inExample, text }) => launcher === 'inline' && !inExample && text.includes('$ARGUMENTS'),
    );
    const byFile = groupBy(pasting, ({ file }) => file);
    for (const { file, fields } of pasting.length > 0 ? documents : []) {
      const command = byFile.get(file)?.find(({ text }) => !QUOTED_HERE_DOCUMENT.test(text));
      if (!command) continue;
      yield {
        at: locate(file, command.offsetOf(command.text.indexOf('$ARGUMENTS'))),
        message: 'the shell reads the arguments as code, so a quote in them breaks the command',
        help: "hand them over in a quoted here-document, <<'END'",
        doubt: FREE_TEXT.test(String(fields.get('argument-hint').value))
          ? undefined
          : 'the arguments may never hold a quote',
      };
    }
  },
};
