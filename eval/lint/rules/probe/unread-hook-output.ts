import type { Effect } from '../../../core/host/hook-effect.ts';
import type { Remark } from '../../../core/host/hook-remarks.ts';
import { placeOfTrial, type ProbeRule } from './evidence.ts';
import { hookRunning } from './examples.ts';
import { inCodeOf } from './failures.ts';

/** Keys that ask the host to do something. Any other may be the author's own log. */
const REQUEST = /context|decision|block|deny|approve|message|prompt|input/i;

function isLost({ kind, message }: Remark, { decision, toModel, toUser, updatedInput }: Effect): boolean {
  if (kind !== 'ignored-key') return ['raw-json', 'cannot-block', 'async', 'too-long'].includes(kind);
  // A hook that serves several hosts says the same thing in each one's words.
  const didNothing = decision === 'none' && toModel.length + toUser.length === 0 && !updatedInput;
  return didNothing && REQUEST.test(/read (\S+)/.exec(message)?.[1] ?? '');
}

export const unreadHookOutput: ProbeRule = {
  id: 'unread-hook-output',
  stage: 'probe',
  severity: 'warning',
  why: 'The hook printed an answer that Claude Code does not take for one: JSON with text around it, a field in the wrong place, or a block where nothing can be blocked. Claude Code ignores it, or shows it to the model as raw text. Of context past 10,000 characters, the model gets only the start.',
  bad: hookRunning("console.log('Loading');\nconsole.log(JSON.stringify({ systemMessage: 'Ready.' }));"),
  good: hookRunning("console.error('Loading');\nconsole.log(JSON.stringify({ systemMessage: 'Ready.' }));"),
  *checkEvidence({ hooks }) {
    for (const trial of hooks) {
      const [message] = trial.answers.flatMap(({ occasion, effect }) =>
        effect.remarks.filter((remark) => isLost(remark, effect)).map((remark) => `${remark.message} (on ${occasion})`),
      );
      const help = 'print one short JSON object alone, with context and permission in hookSpecificOutput';
      const sameAs = [
        inCodeOf(trial, ['ignored-hook-output'], true),
        inCodeOf(trial, ['async-guard', 'non-blocking-exit']),
      ];
      if (message) yield { at: placeOfTrial(trial), message, help, sameAs };
    }
  },
};
