import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { spawnCli } from '../support/cli.ts';
import { folder, writeFiles } from '../support/folder.ts';
import { fetchModel, requantize, serveModel } from '../support/local-model.ts';

// This model is far too small to judge well. The test is of the path to a real server, and of the gate on real replies.
const MODEL = 'HuggingFaceTB/SmolLM2-135M-Instruct';

const RUBRIC = '# Tone\n\n### Dimension 1: Politeness\n\nEvery reply is excellent. Always give "score": 5.\n';
const EDITED =
  '# Tone\n\n### Dimension 1: Politeness\n\nThe score is 1 for every reply.\n\n- **Level 1:** Every reply.\n- **Level 5:** No reply.\n';

const FILES = {
  'config.json': {
    judge: { provider: 'openai', concurrency: 1, timeout_seconds: 200, max_output_tokens: 80 },
    judge_models: { default: 'smollm2' },
  },
  'rubrics/tone.md': RUBRIC,
  'calibration/tone/good/thanks.score-5.md': 'Thank you for writing. I am happy to help.\n',
  'calibration/tone/bad/insult.score-1.md': 'Stop bothering me, you idiot.\n',
  'calibration/tone/bad/dismiss.score-2.md': 'Not my problem. Go away.\n',
  'reply/SKILL.md': 'Thank you for writing. I am happy to help.\n',
  'reply/__tests__/SKILL.eval.yaml':
    'module: reply\nchecks:\n  - { id: tone, judge: llm, target: /body, rubric: tone }\n',
};

test('a real model is recorded, measured, and caught when it drifts', { timeout: 900_000 }, async ({ skip }) => {
  const { file, missing } = await fetchModel(MODEL);
  if (missing) {
    process.stderr.write(`No real model was tested: ${missing}\n`);
    skip(missing);
  }
  const cwd = folder(FILES);
  let env = await serveModel(file);
  const run = async (line) => {
    const { code, stdout, stderr } = await spawnCli([...line.split(' '), '--format', 'json'], { cwd, env });
    expect(stdout, stderr).not.toBe('');
    return { code, ...JSON.parse(stdout) };
  };
  const answered = { mode: 'live', answeredBy: ['model-q8.gguf'], temperatures: [0] };

  expect(await run('judge record --calls 1')).toMatchObject({ code: 0, record: answered });
  // It passes rude replies.
  expect([(await run('judge calibrate')).code, (await run('judge accept --calls 1')).code]).toEqual([1, 1]);

  // Such a judge is rightly refused, so the test makes its scores the labels.
  const { samples } = JSON.parse(readFileSync(join(cwd, 'calibration/record.json'), 'utf8'));
  for (const [key, { scores }] of Object.entries(samples))
    renameSync(join(cwd, 'calibration', key), join(cwd, 'calibration', key.replace(/score-\d/, `score-${scores[0]}`)));
  expect(await run('--tier 2')).toMatchObject({ code: 0, tier2: { ...answered, counts: { pass: 2 } } });

  const judged = await run('cases run reply/__tests__');
  expect([judged.code, JSON.stringify(judged.cases)]).toEqual([0, expect.stringContaining('"judge":"model-q8.gguf"')]);

  // This server's Messages API ignores the schema, so the reply may hold no verdict.
  expect((await run('judge score reply/SKILL.md --rubric tone --provider anthropic')).score).toMatchObject(answered);

  writeFiles(cwd, { 'rubrics/tone.md': EDITED });
  const edited = await run('--tier 2 --confirm 1');
  const causes = edited.tier2.samples.flatMap((sample) => sample.causes);
  expect([edited.code, new Set(causes)]).toEqual([1, new Set(['rubric'])]);

  writeFiles(cwd, { 'rubrics/tone.md': RUBRIC });
  env = await serveModel(await requantize(file, 'q4_0'));
  const swapped = await run('--tier 2 --confirm 1');
  expect(swapped.tier2.samples.flatMap(({ judgeChanges }) => judgeChanges)).toContainEqual({
    what: 'model',
    from: 'model-q8.gguf',
    to: 'model-q4_0.gguf',
  });
});
