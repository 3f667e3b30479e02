// Run it in a folder that has a plugin, rubrics and cases, such as this repository: node examples/library.js
import { calibrate, lint, runCases } from 'skillgate';

const linted = await lint();
for (const { file, line, message } of linted.findings) console.log(`${file}:${line} ${message}`);
console.log(`lint: ${linted.verdict}`);

// A judge of your own is one function. This stand-in calls no model and gives every dimension a 3, so it must fail.
const constantJudge = {
  name: 'constant',
  async complete({ schema }) {
    const scores = schema.required.map((dimension) => [dimension, { reason: 'It always says 3.', score: 3 }]);
    return { text: JSON.stringify(Object.fromEntries(scores)), usage: { inputTokens: 1, outputTokens: 1 } };
  },
};
const drift = await calibrate({ provider: constantJudge });
console.log(`calibrate: ${drift.verdict}, ${drift.counts.fail} of ${drift.samples.length} samples out of band`);

// Cases that run the plugin's code would need the sandbox.
const cases = await runCases({ paths: ['evals/datasets/echo.jsonl'], trace: false });
console.log(`cases: ${cases.verdict}`);
