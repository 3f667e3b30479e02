import { quote } from '../../../core/text.ts';
import { placeOfTrial, type ProbeRule } from './evidence.ts';
import { serverRunning } from './examples.ts';

const SOUND = serverRunning();

export const droppedTool: ProbeRule = {
  id: 'dropped-tool',
  stage: 'probe',
  severity: 'critical',
  why: "Claude Code leaves out a tool whose name or schema the API would refuse, and says so only in its debug log. The server's other tools still work.",
  bad: { ...SOUND, 'answer.mjs': String(SOUND['answer.mjs']).replace("type: 'object'", "type: 'array'") },
  good: SOUND,
  checkEvidence: ({ servers }) =>
    servers.flatMap((trial) =>
      (trial.dropped ?? []).map(({ name, reason }) => ({
        at: placeOfTrial(trial),
        message: `Claude Code drops the tool ${quote(name)} of the server ${quote(trial.data.key)}: ${reason}`,
        help: "correct it in the server's answer to tools/list",
      })),
    ),
};
