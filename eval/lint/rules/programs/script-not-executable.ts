import { quote } from '../../../core/text.ts';
import { topOf } from '../../../source/location.ts';
import type { Rule } from '../../rule.ts';
import { hookScript, SHELL_SCRIPT } from './examples.ts';

export const scriptNotExecutable: Rule = {
  id: 'script-not-executable',
  severity: 'critical',
  why: 'A script that is run directly needs its run bit, or it fails with "permission denied". Where the file system has no run bits, git\'s index is read. A file in bin/ with an extension may be meant for an interpreter, and is INFO.',
  bad: { ...hookScript('', 'check.sh'), 'scripts/check.sh (no run bit)': SHELL_SCRIPT },
  good: hookScript('', 'check.sh', SHELL_SCRIPT),
  *check({ programs }) {
    for (const { path, lacksRunBit, getsRunBit, starts, shebang, role } of programs.scripts) {
      const isRun = starts.some(({ access, guard }) => access === 'execute' && guard !== 'prepared');
      // A file in bin/ that something else starts or loads need not be a command.
      const isCommand = shebang && starts.every(({ access }) => access === 'bin');
      if (!lacksRunBit || getsRunBit || !(isRun || isCommand)) continue;
      yield {
        at: topOf(path),
        ...(!isRun && /\.\w+$/.test(path)
          ? { doubt: 'it may not be meant as a command' }
          : { severity: isRun && role === 'run' ? undefined : 'warning' }),
        message: `the script ${isRun ? 'is run directly' : 'is in bin/'}, but has no run bit${lacksRunBit === 'git' ? ' in git' : ''}`,
        help: `run ${lacksRunBit === 'git' ? 'git update-index --chmod=+x' : 'chmod +x'} ${quote(path)}`,
        fix: lacksRunBit === 'disk' ? { kind: 'run-bit', file: path } : undefined,
      };
    }
  },
};
