import { quote } from '../../../core/text.ts';
import { nameOf } from '../../../source/paths.ts';
import { placeOfPassage } from '../../body-text.ts';
import { doubtAbout, withDoubt } from '../../prose-cues.ts';
import type { ProbeRule } from './evidence.ts';
import { scriptRunning } from './examples.ts';

const PARSES = "import { parseArgs } from 'node:util';\nparseArgs({ options: { tag: { type: 'string' } } });";

export const refusedCommand: ProbeRule = {
  id: 'refused-command',
  stage: 'probe',
  severity: 'warning',
  why: 'A script refuses a documented command: it does not take a word that the page spells out, or it requires an argument that a whole command in a shell block lacks. What it says of a blank such as `<file>` does not count.',
  bad: scriptRunning(PARSES, '--name v1'),
  good: scriptRunning(PARSES, '--tag v1'),
  *checkEvidence({ scripts }) {
    for (const { command, failure } of scripts.flat()) {
      if (failure?.kind !== 'refused-argument') continue;
      const at = placeOfPassage(command);
      yield withDoubt(doubtAbout(command, ['negated']), {
        at,
        sameAs: [{ rules: ['unknown-script-argument'], places: [at] }],
        message: `${quote(nameOf(command.script.path))} refuses the command: ${failure.line}`,
        help: 'correct the command, or have the script take it',
      });
    }
  },
};
