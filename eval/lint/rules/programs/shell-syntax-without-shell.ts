import { quote } from '../../../core/text.ts';
import type { Data } from '../../../source/data.ts';
import { hook } from '../../examples.ts';
import type { Problem, Rule } from '../../rule.ts';

const OPERATOR = /^(?:&&|\|\|?|[12]?>>?(?:&[12]|\/dev\/null)?)$/;
const QUOTED_PATH = /^(["'])\$\{CLAUDE_\w+\}[^"']*\1$/;
/** These hand their arguments on to a shell. */
const JOINS_ARGUMENTS = /\b(?:ssh|wsl|cmd|powershell|pwsh)(?:\.exe)?$/i;

export const shellSyntaxWithoutShell: Rule = {
  id: 'shell-syntax-without-shell',
  severity: 'critical',
  why: 'A server, or a hook with `args`, is started without a shell. Its whole `command` is taken as the name of one program, spaces and quotes included, and each of its `args` as plain text. A pipe or redirection among them gets a WARNING.',
  bad: hook({ type: 'command', command: 'make check', args: [] }),
  good: hook({ type: 'command', command: 'make', args: ['check'] }),
  *check({ programs }) {
    for (const { text, data, isLine, form, owner } of programs.commands) {
      if (isLine && data) {
        yield {
          at: data.at,
          message: `${quote(text)} is taken as the name of one program`,
          help: 'keep only the program in "command", without quotes, and put the rest in "args"',
        };
      } else if (form === 'exec' && owner) yield* findInArguments(text, owner.get('args').items());
    }
  },
};

function* findInArguments(program: string, words: readonly Data[]): Generator<Problem> {
  if (JOINS_ARGUMENTS.test(program) || words.some(({ string }) => /^(-\w*c|\/c|-Command)$/i.test(string ?? ''))) return;
  const operator = words.find(({ string }) => OPERATOR.test(string ?? ''));
  if (operator) {
    const message = `${quote(operator.string)} is handed to the program as text`;
    yield { at: operator.at, severity: 'warning', message, help: 'move the command line into a script' };
  }
  for (const word of words.filter(({ string }) => QUOTED_PATH.test(string ?? ''))) {
    yield { at: word.at, message: 'the quotes become part of this path', help: 'remove them: no shell splits it' };
  }
}
