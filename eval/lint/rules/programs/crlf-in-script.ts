import { isSurelyRun } from '../../../loader/programs/model.ts';
import { topOf } from '../../../source/location.ts';
import type { Rule } from '../../rule.ts';
import { hookScript, SHELL_SCRIPT } from './examples.ts';

/** A line that a carriage return turns into an error, and not only into a stray character. */
const BREAKS = /(\b(then|do|fi|done|esac|in)|[{}\\]|^(set -|exit )[\w -]*)\r$/m;

/** The script less the bodies of its here-documents, as far as their look tells. */
function withoutHereDocuments(raw: string): string {
  let end: string | undefined;
  const lines = raw.split('\n').filter((line) => {
    if (end !== undefined && line.replace(/^\t+/, '') !== end) return false;
    end = /(?<!<)<<-? ?["'\\]?([a-z_][\w-]*)/i.exec(line)?.[1];
    return true;
  });
  return end === undefined ? lines.join('\n') : raw;
}

export const crlfInScript: Rule = {
  id: 'crlf-in-script',
  severity: 'critical',
  why: 'On Linux and macOS a carriage return is part of the line: a shebang then names a program that does not exist, and a shell no longer knows `then` or `fi`.',
  bad: hookScript('', 'check.sh', SHELL_SCRIPT.replaceAll('\n', '\r\n')),
  good: hookScript('', 'check.sh', SHELL_SCRIPT),
  *check({ programs }) {
    for (const { path, file, crlf, language, shebang, starts, role } of programs.scripts) {
      if (!file || !crlf) continue;
      const isStarted =
        starts.some(({ access }) => access === 'execute') || starts.every(({ access }) => access === 'bin');
      const breaksShebang = isStarted && shebang && !shebang.words.includes('-S') && /^[^\n]*\r/.test(file.raw);
      if (!breaksShebang && language !== 'shell') continue;
      const code = withoutHereDocuments(file.raw);
      if (!code.includes('\r')) {
        const message = 'a here-document has CRLF line ends, though the script has LF';
        yield { at: topOf(path), message, help: 'remove them', doubt: 'its reader may need them' };
        continue;
      }
      yield {
        at: topOf(path),
        severity: isSurelyRun(role) && (breaksShebang || BREAKS.test(code)) ? undefined : 'warning',
        message: breaksShebang ? 'the shebang line ends in a carriage return' : 'the shell script has CRLF line ends',
        help: 'save it with LF line ends, and keep them with "eol=lf" in .gitattributes',
        // Where line ends are mixed, some carriage returns may be data.
        fix: /(?<!\r)\n/.test(file.raw) ? undefined : { kind: 'line-ends', file: path },
      };
    }
  },
};
