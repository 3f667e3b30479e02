import { isSurelyRun } from '../../../loader/programs/model.ts';
import { locate } from '../../../source/location.ts';
import type { Rule } from '../../rule.ts';
import { hookScript } from './examples.ts';

export const scriptSyntaxError: Rule = {
  id: 'script-syntax-error',
  severity: 'critical',
  why: "The script fails each time it is run. It is a warning for a file in a skill's folder that nothing tells the model to run, and templates and examples are left alone.",
  bad: hookScript('node', 'check.js', 'console.log("checked";\n'),
  good: hookScript('node', 'check.js', 'console.log("checked");\n'),
  *check({ programs }) {
    for (const { file, syntaxError, role } of programs.scripts) {
      if (!file || !syntaxError) continue;
      yield {
        at: locate(file, syntaxError.offset),
        severity: isSurelyRun(role) ? undefined : 'warning',
        message: `syntax error: ${syntaxError.message}`,
        help:
          role === 'run'
            ? 'correct it'
            : 'correct it, or move the file to templates/ or examples/ if it is partial on purpose',
      };
    }
  },
};
