import { nearNames } from '../../../core/suggest.ts';
import { quote } from '../../../core/text.ts';
import type { Script } from '../../../loader/programs/model.ts';
import { topOf } from '../../../source/location.ts';
import { nameOf } from '../../../source/paths.ts';
import type { Problem, Rule } from '../../rule.ts';
import { hookScript } from './examples.ts';

const USUAL = { shell: 'bash', javascript: 'node', python: 'python3' };
const OFTEN_MISSPELT = ['bash', 'node', 'python', 'python3'];
/** Real programs whose names are near those. */
const LOOKALIKES = ['ash', 'dash', 'rash', 'rbash', 'python2', 'deno'];
const PORTABLE =
  /^\/bin\/(sh|bash|zsh|dash|ksh)$|^\/usr\/bin\/(env|python3|perl|ruby|awk|make|expect|osascript|swift)$/;

export const invalidShebang: Rule = {
  id: 'invalid-shebang',
  severity: 'critical',
  why: 'A script that is run directly must open with `#!` and an interpreter that every machine has. Without one, a shell reads it as /bin/sh code, and a server or exec-form hook does not start.',
  bad: hookScript('', 'check.js', '#!node\nconsole.log("checked");\n'),
  good: hookScript('', 'check.js', '#!/usr/bin/env node\nconsole.log("checked");\n'),
  *check({ programs }) {
    for (const script of programs.scripts) {
      const { file, starts, shebang, path } = script;
      const isRun = starts.some(({ access }) => access === 'execute');
      const inBin = starts.every(({ access }) => access === 'bin') && (shebang || !nameOf(path).includes('.'));
      if (!file || !(isRun || inBin) || /\.(cmd|bat)$/.test(path)) continue;
      const problem = problemOf(script);
      const help = `make the first line "#!/usr/bin/env ${USUAL[script.language ?? 'shell']}"`;
      if (problem)
        yield { at: topOf(path), help, ...problem, ...(script.role === 'run' ? {} : { severity: 'warning' }) };
    }
  },
};

function problemOf({ file, shebang, language, starts }: Script): (Partial<Problem> & { message: string }) | undefined {
  if (shebang && file?.bom)
    return { message: 'a byte-order mark comes before "#!"', help: 'save the file as UTF-8 without one' };
  if (!shebang) {
    const needsOne =
      language !== 'shell' ||
      starts.some(({ command, namedAt }) => command?.form === 'exec' && namedAt?.file === command.file);
    const message = /^\s*#!\//m.test(file?.text.slice(0, 500) ?? '')
      ? 'the shebang is not at the very start of the file'
      : 'the script is run directly, but has no shebang';
    return { message, severity: needsOne ? undefined : 'warning' };
  }
  const [program = '', first = '', second] = shebang.words;
  const isEnv = nameOf(program) === 'env';
  if (
    !program.startsWith('/') ||
    (isEnv && first === '') ||
    /^\/(Users|home|user)\/|^\/usr\/(env|bash)\b|^\/usr\/bin\/env./.test(program)
  ) {
    return { message: `the shebang names ${quote(program)}, which is not an interpreter that users have` };
  }
  if (isEnv && second !== undefined && !first.startsWith('-')) {
    return {
      message: `Linux takes ${quote(shebang.words.slice(1).join(' '))} as one program name`,
      help: 'put -S after env',
    };
  }
  const name = nameOf(isEnv ? first : program);
  const [meant] = shebang.interpreter === 'other' && !LOOKALIKES.includes(name) ? nearNames(name, OFTEN_MISSPELT) : [];
  if (meant) return { message: `the shebang names ${quote(name)}`, help: `did you mean "${meant}"?` };
  return PORTABLE.test(program)
    ? undefined
    : { message: `the shebang names ${quote(program)}, which many machines lack`, severity: 'warning' };
}
