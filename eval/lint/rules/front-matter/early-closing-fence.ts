import { quote } from '../../../core/text.ts';
import { skill } from '../../examples.ts';
import type { Rule } from '../../rule.ts';
import { lossOf } from './losses.ts';
import { quotingFix } from './quoting-fix.ts';

export const earlyClosingFence: Rule = {
  id: 'early-closing-fence',
  severity: 'warning',
  why: 'Claude Code ends the front matter at the first "---", even in the middle of a line or inside quotes. It is CRITICAL when whole fields are lost.',
  bad: skill('description: Ships a release --- use when the user asks to release.'),
  good: skill('description: Ships a release - use when the user asks to release.'),
  *check({ documents }) {
    for (const document of documents) {
      const { problems, lost, span } = document.frontMatter;
      const problem = problems.find(({ kind }) => kind === 'early-fence');
      if (!problem) continue;
      const rest = document.file.text.slice(span?.end);
      const cutOff = rest.slice(0, Math.max(0, rest.indexOf('\n---')));
      const field = /^([a-z][\w-]*):\s/m.exec(cutOff)?.[1];
      const loss = lossOf(document);
      const effect = field ? `the fields from ${quote(field)} on are lost` : 'the rest of it is lost';
      yield {
        at: problem.at,
        message: `this "---" ends the front matter, so ${lost ? loss.effect : effect}`,
        help: 'use fewer hyphens here, or a dash (—)',
        severity: lost || field ? loss.severity : 'warning',
        fix: quotingFix(document),
      };
    }
  },
};
