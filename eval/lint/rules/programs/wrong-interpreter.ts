import { quote } from '../../../core/text.ts';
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
    for (const { path, language, starts, shebang } of programs.scripts) {
      for (const { access, interpreter, site, guard } of starts) {
        if (!language || !interpreter || (access !== 'interpret' && access !== 'execute') || guard === 'fallback')
          continue;
        const reads = describeInterpreter(interpreter).language;
        // Bun runs shell scripts too, and a file that starts under sh may hand itself on.
        if (!reads || reads === language || interpreter === 'bun' || (access === 'execute' && !shebang)) continue;
        yield {
          at: site && access === 'interpret' ? locate(site.file, site.offset) : topOf(path),
          message: `${quote(pathBelow(folder, path))} is ${NAMES[language]}, but is run by ${interpreter}`,
          help: `run it with ${RUNNERS[language]}`,
        };
      }
    }
  },
};
