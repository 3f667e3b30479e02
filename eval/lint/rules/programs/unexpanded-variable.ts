import { PROJECT_DIR } from '../../../core/host/variables.ts';
import { locate } from '../../../source/location.ts';
import { skillBody } from '../../examples.ts';
import type { Rule } from '../../rule.ts';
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
      const name = /\w+/.exec(variable)?.[0] ?? 'HOME';
      const replaceable = miss.command?.launcher === 'server' || miss.command?.given.replaced.includes(name);
      const isExec = miss.command?.form === 'exec';
      yield {
        ...placeOf(miss),
        message: `${variable} stays as text, since ${isExec ? 'no shell reads this command' : 'it is in single quotes or escaped'}`,
        help: !isExec
          ? 'put it in double quotes'
          : replaceable
            ? `write exactly \${${name}}`
            : 'use ${CLAUDE_PLUGIN_ROOT} or ${CLAUDE_PROJECT_DIR}, or drop "args" so that a shell runs the command',
      };
    }
  },
};
