import { placeOfTrial, type ProbeRule } from './evidence.ts';
import { hookRunning } from './examples.ts';
import { inCodeOf } from './failures.ts';

const READ = "import fs from 'node:fs';\nconst input = JSON.parse(fs.readFileSync(0));\n";
const BLOCK = "console.log(JSON.stringify({ decision: 'block', reason: 'Run the tests.' }));";

export const repeatingStopHook: ProbeRule = {
  id: 'repeating-stop-hook',
  stage: 'probe',
  severity: 'warning',
  why: 'The Stop hook blocks again when `stop_hook_active` says that it has already blocked. One prompt then costs nine or ten model calls.',
  bad: hookRunning(READ + BLOCK, 'Stop'),
  good: hookRunning(`${READ}if (!input.stop_hook_active) ${BLOCK}`, 'Stop'),
  *checkEvidence({ hooks }) {
    for (const trial of hooks) {
      if (!trial.repeats) continue;
      yield {
        at: placeOfTrial(trial),
        message: `the ${trial.hook.event} hook keeps the model going each time, though stop_hook_active is true`,
        help: 'exit 0 with no output when stop_hook_active is true',
        sameAs: [inCodeOf(trial, ['endless-stop-hook'])],
      };
    }
  },
};
