import { quote } from '../../../core/text.ts';
import { locate } from '../../../source/location.ts';
import type { Rule } from '../../rule.ts';
import { hookScript } from './examples.ts';

const REQUIRES = 'const os = require("node:os");\n';

export const wrongModuleFormat: Rule = {
  id: 'wrong-module-format',
  severity: 'critical',
  why: 'An ES module has no `require`, `module` or `__dirname`, and CommonJS has no `import` statement. Node tells them apart by extension, then by "type" in package.json. It is a warning for a script that no command runs.',
  bad: hookScript('node', 'check.mjs', REQUIRES),
  good: hookScript('node', 'check.cjs', REQUIRES),
  *check({ programs }) {
    for (const { file, javascript, starts, role } of programs.scripts) {
      // Other runners take a mixture, and nothing says what runs an extra file.
      const underNode = starts.some(({ interpreter }) => interpreter === 'node');
      const mayBeNode =
        (role === 'tool' || role === 'candidate') && starts.every(({ interpreter }) => interpreter === undefined);
      if (!file || !javascript?.foreign || !(underNode || mayBeNode)) continue;
      const { name, offset } = javascript.foreign;
      const isModule = javascript.format === 'module';
      yield {
        at: locate(file, offset),
        severity: role === 'run' ? undefined : 'warning',
        message: `${quote(name)} fails here, since Node reads this file as ${isModule ? 'an ES module' : 'CommonJS'}`,
        help: isModule
          ? 'use import, export and import.meta throughout, or use none and name the file .cjs'
          : 'name the file .mjs, or use require',
      };
    }
  },
};
