import { quote } from '../../../core/text.ts';
import { hook } from '../../examples.ts';
import type { Rule } from '../../rule.ts';

export const shellSyntaxWithoutShell: Rule = {
  id: 'shell-syntax-without-shell',
  severity: 'critical',
  why: 'A server, or a hook with `args`, is started without a shell. Its whole `command` is taken as the name of one program, spaces and quotes included.',
  bad: hook({ type: 'command', command: 'make check', args: [] }),
  good: hook({ type: 'command', command: 'make', args: ['check'] }),
  *check({ programs }) {
    for (const { text, data, isLine } of programs.commands) {
      if (!isLine || !data) continue;
      yield {
        at: data.at,
        message: `${quote(text)} is taken as the name of one program`,
        help: 'keep only the program in "command", without quotes, and put the rest in "args"',
      };
    }
  },
};
