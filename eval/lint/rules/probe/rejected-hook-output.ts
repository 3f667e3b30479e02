import { placeOfTrial, type ProbeRule } from './evidence.ts';
import { hookRunning } from './examples.ts';
import { inCodeOf } from './failures.ts';

export const rejectedHookOutput: ProbeRule = {
  id: 'rejected-hook-output',
  stage: 'probe',
  severity: 'critical',
  why: 'The hook printed JSON that Claude Code cannot parse, or that has a wrong field. Claude Code reports a hook error and drops all of it, a denial too.',
  bad: hookRunning("for (const step of ['one', 'two']) console.log(JSON.stringify({ systemMessage: step }));"),
  good: hookRunning("console.log(JSON.stringify({ systemMessage: 'one, two' }));"),
  *checkEvidence({ hooks }) {
    for (const trial of hooks) {
      const [message] = trial.answers.flatMap(({ occasion, effect }) =>
        effect.remarks
          .filter(({ kind }) => kind === 'invalid-json' || kind === 'rejected-output')
          .map((remark) => `on ${occasion}, ${remark.message}`),
      );
      const help = "print one JSON object, with only the values that this event's output allows";
      const sameAs = [inCodeOf(trial, ['ignored-hook-output'], true)];
      if (message) yield { at: placeOfTrial(trial), message, help, sameAs };
    }
  },
};
