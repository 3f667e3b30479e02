import { quote } from '../../../core/text.ts';
import type { Rule } from '../../rule.ts';
import { hookScript } from './examples.ts';
import { missesOf, missingFile, placeOf } from './misses.ts';

const SCRIPT = hookScript('node', 'check.mjs', 'import "./words.mjs";\n');

export const missingImport: Rule = {
  id: 'missing-import',
  severity: 'critical',
  why: 'A script stops when a file that it imports or sources is not where it looks. Node adds no extension to the path of an `import`. It is a WARNING for a file in a folder such as `dist/` that publishing or a set-up step may build.',
  bad: SCRIPT,
  good: { ...SCRIPT, 'scripts/words.mjs': 'console.log("checked");\n' },
  *check(plugin) {
    for (const miss of missesOf(plugin, 'missing', 'folder')) {
      // A path of variables, or of dots alone, is better shown by where it leads.
      if (miss.access === 'import')
        yield missingFile(plugin, miss, 'loads', /\$|^\.+$/.test(miss.written) ? undefined : miss.written);
    }
    for (const miss of missesOf(plugin, 'no-package')) {
      yield {
        ...placeOf(miss),
        message: `the relative import ${quote(miss.written)} fails in a file that is run as a script`,
        help: 'import the module by its name, without the dot',
      };
    }
  },
};
