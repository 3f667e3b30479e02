import { quote } from '../../../core/text.ts';
import { locate } from '../../../source/location.ts';
import { hook } from '../../examples.ts';
import type { Rule } from '../../rule.ts';
import { subjectOf } from './misses.ts';

export const commandSyntaxError: Rule = {
  id: 'command-syntax-error',
  severity: 'critical',
  why: "The command never runs. A shell exits with 2 on a syntax error, and from a hook that blocks the user's tool call or prompt.",
  bad: hook('echo "checked'),
  good: hook('echo "checked"'),
  *check({ programs }) {
    for (const command of programs.commands) {
      const at = (offset: number) => locate(command.file, command.offsetOf(offset));
      const start = `${subjectOf({ command })} has a syntax error`;
      for (const { offset, message } of command.problems) {
        yield { at: at(offset), message: `${start}: ${message}`, help: 'correct it, or move the code into a script' };
      }
      for (const { offset, message } of command.facts?.badExpansions ?? []) {
        if (message.startsWith('${user_config.')) continue;
        yield {
          at: at(offset),
          message: `${start}: ${quote(message)} is not a shell variable`,
          help:
            command.launcher === 'hook'
              ? "read the event's JSON from standard input, with jq for example"
              : 'use only letters, digits and "_" in its name',
        };
      }
    }
  },
};
