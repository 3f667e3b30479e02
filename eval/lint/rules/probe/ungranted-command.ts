import { quote } from '../../../core/text.ts';
import { placeOfPassage } from '../../body-text.ts';
import { skill } from '../../examples.ts';
import { doubtAbout, withDoubt } from '../../prose-cues.ts';
import type { ProbeRule } from './evidence.ts';

const FIELDS = 'description: Ships a release.\nallowed-tools: Bash(npm publish *)';

export const ungrantedCommand: ProbeRule = {
  id: 'ungranted-command',
  stage: 'probe',
  severity: 'warning',
  why: 'An entry of `allowed-tools` is meant for a documented command, and Claude Code asks the user about it all the same. A `$(…)` in the command does that, and so do quotes or an interpreter that the entry lacks.',
  bad: skill(FIELDS, 'Run `npm publish "$(pwd)"`.'),
  good: skill(FIELDS, 'Run `npm publish .`.'),
  *checkEvidence({ grants }) {
    for (const trial of grants) {
      if (trial.asks === undefined) continue;
      yield withDoubt(doubtAbout(trial, ['negated']), {
        at: placeOfPassage(trial),
        message: `Claude Code asks about ${quote(trial.written.replace(/\s*\\\n\s*/g, ' '))} in spite of ${quote(trial.grant)}: ${trial.asks}`,
        help: 'write the command as the entry has it, or move it into a script and grant that',
      });
    }
  },
};
