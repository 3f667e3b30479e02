import { PROJECT_DIR } from '../../../core/host/variables.ts';
import type { CommandLine } from '../../../loader/programs/model.ts';
import { locate } from '../../../source/location.ts';
import { skillBody } from '../../examples.ts';
import type { Problem, Rule } from '../../rule.ts';
import { missesOf, placeOf } from './misses.ts';

export const unexpandedVariable: Rule = {
  id: 'unexpanded-variable',
  severity: 'critical',
  why: 'In inline commands, servers and exec-form hooks the host replaces only the exact form `${NAME}`. In a shell-form hook the shell expands it, but not inside single quotes.',
  bad: skillBody('Files: !`ls "$CLAUDE_SKILL_DIR"`'),
  good: skillBody('Files: !`ls "${CLAUDE_SKILL_DIR}"`'),
  *check(plugin) {
    for (const { facts, given, file, offsetOf } of plugin.programs.commands) {
      for (const { name, text, offset, optional } of facts?.variables ?? []) {
        if (!given.replaced.includes(name) || given.exported.includes(name) || text === `\${${name}}`) continue;
        // The default is most likely the working folder, which is right.
        if (optional && name === PROJECT_DIR) continue;
        yield {
          at: locate(file, offsetOf(offset)),
          severity: optional || name === PROJECT_DIR ? 'warning' : undefined,
          message: `${text} is not replaced here, and the shell has no such variable`,
          help: `write exactly \${${name}}`,
        };
      }
    }
    for (const miss of missesOf(plugin, 'unexpanded')) {
      const { variable } = miss.fault;
      yield { ...placeOf(miss), ...explain(variable, miss.command) };
    }
  },
};

function explain(variable: string, command?: CommandLine): Pick<Problem, 'message' | 'help'> {
  const name = /\w+/.exec(variable)?.[0] ?? 'HOME';
  const exactly = `write exactly \${${name}}`;
  if (!/^[$~]/.test(variable)) return { message: `${variable} is not how a variable is written`, help: exactly };
  if (command?.form !== 'exec') {
    return {
      message: `${variable} stays as text, since it is in single quotes or escaped`,
      help: 'put it in double quotes',
    };
  }
  const replaceable = command.launcher === 'server' || command.given.replaced.includes(name);
  return {
    message: `${variable} stays as text, since no shell reads this command`,
    help: replaceable ? exactly : 'drop "args", so that a shell runs the command',
  };
}
