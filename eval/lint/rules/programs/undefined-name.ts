import { quote } from '../../../core/text.ts';
import { isSurelyRun } from '../../../loader/programs/model.ts';
import { locate } from '../../../source/location.ts';
import type { Rule } from '../../rule.ts';
import { hookScript } from './examples.ts';

export const undefinedName: Rule = {
  id: 'undefined-name',
  severity: 'warning',
  why: 'A Python script uses a name that it never defines or imports, and stops when it gets there. A script that may bind names out of sight, as by `import *`, is left alone.',
  bad: hookScript('python3', 'check.py', 'print(os.getcwd())\n'),
  good: hookScript('python3', 'check.py', 'import os\nprint(os.getcwd())\n'),
  *check({ programs }) {
    for (const { file, python, role } of programs.scripts) {
      if (!file || !isSurelyRun(role)) continue;
      for (const { name, offset } of python?.unbound ?? [])
        yield { at: locate(file, offset), message: `${quote(name)} is not defined`, help: 'import it or define it' };
    }
  },
};
