import { quote } from '../../../core/text.ts';
import { locate } from '../../../source/location.ts';
import type { Bashism } from '../../../source/scripts/shell/facts.ts';
import { hook } from '../../examples.ts';
import type { Rule } from '../../rule.ts';

const describe = ({ construct }: Bashism, count: number): string =>
  `${quote(construct)} needs bash, but this runs under /bin/sh${count > 1 ? `, as ${count > 2 ? `do ${count - 1} more` : 'does one more'}` : ''}`;

export const bashSyntaxUnderSh: Rule = {
  id: 'bash-syntax-under-sh',
  severity: 'warning',
  why: 'Hook commands run under /bin/sh, even with `"shell": "bash"`. On Debian and Ubuntu that is dash, which rejects or misreads bash syntax.',
  bad: hook('[[ -f Makefile ]] && make check'),
  good: hook('[ -f Makefile ] && make check'),
  *check({ programs }) {
    for (const { launcher, form, facts, file, offsetOf } of programs.commands) {
      const found = facts?.bashisms.filter(({ underSh }) => underSh || (launcher === 'hook' && form === 'shell')) ?? [];
      if (!found[0]) continue;
      const help = 'write it in POSIX shell, or move it into a bash script';
      yield { at: locate(file, offsetOf(found[0].offset)), message: describe(found[0], found.length), help };
    }
    for (const { file, shell, starts, shebang } of programs.scripts) {
      const underSh = starts.find(
        ({ interpreter, access, namedAt }) => interpreter === 'sh' || (access === 'execute' && namedAt && !shebang),
      );
      // A script that asks which shell it is in can look after itself.
      const asksForBash = shell?.variables.some(({ name }) => /^BASH(_VERSION)?$/.test(name));
      if (!file || !underSh || !shell?.bashisms[0] || asksForBash) continue;
      yield {
        at: locate(file, shell.bashisms[0].offset),
        message: describe(shell.bashisms[0], shell.bashisms.length),
        help:
          underSh.access === 'interpret' || underSh.access === 'source'
            ? 'run the script with bash'
            : 'make the first line "#!/usr/bin/env bash"',
      };
    }
  },
};
