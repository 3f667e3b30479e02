import { quote } from '../../../core/text.ts';
import { isSurelyRun } from '../../../loader/programs/model.ts';
import { locate, topOf } from '../../../source/location.ts';
import { pathBelow } from '../../../source/paths.ts';
import { describeInterpreter } from '../../../source/scripts/interpreters.ts';
import type { Rule } from '../../rule.ts';
import { hookScript } from './examples.ts';

const NAMES = { shell: 'a shell script', javascript: 'JavaScript or TypeScript', python: 'Python' };
const RUNNERS = { shell: 'bash', javascript: 'node', python: 'python3' };

export const wrongInterpreter: Rule = {
  id: 'wrong-interpreter',
  severity: 'critical',
  why: 'An interpreter that is handed a script ignores its shebang, and fails on another language.',
  bad: hookScript('bash', 'check.js', 'console.log("checked");\n'),
  good: hookScript('node', 'check.js', 'console.log("checked");\n'),
  *check({ programs, folder }) {
    for (const { path, file, language, starts, role, javascript } of programs.scripts) {
      const severity = isSurelyRun(role) ? undefined : 'warning';
      const enumOffset = javascript?.enumOffset ?? -1;
      if (
        file &&
        (enumOffset >= 0 || /\.[jt]sx$/.test(path)) &&
        starts.some(({ interpreter }) => interpreter === 'node')
      ) {
        const message = `Node only strips types, and cannot run ${enumOffset >= 0 ? 'an enum' : 'JSX'}`;
        yield {
          at: locate(file, Math.max(0, enumOffset)),
          severity,
          message,
          help: 'run it with tsx or bun, or ship the compiled file',
        };
      }
      for (const { access, interpreter, namedAt, guard } of starts) {
        if (!language || !interpreter || (access !== 'interpret' && access !== 'execute') || guard === 'fallback')
          continue;
        const reads = describeInterpreter(interpreter).language;
        // Bun runs shell scripts too.
        if (!reads || reads === language || interpreter === 'bun') continue;
        yield {
          at: namedAt && access === 'interpret' ? locate(namedAt.file, namedAt.offset) : topOf(path),
          severity,
          message: `${quote(pathBelow(folder, path))} is ${NAMES[language]}, but is run by ${interpreter}`,
          help: `run it with ${RUNNERS[language]}`,
        };
      }
    }
  },
};
