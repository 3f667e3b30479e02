import fc from 'fast-check';
import { expect, test } from 'vitest';
import { calibrationWith } from '../../eval/lint/rules/calibration/examples.ts';
import { LiveRoot } from '../../eval/lsp/live-root.ts';
import { cleanEnv } from '../support/cli.ts';
import { described, SKILL } from '../support/documents.ts';
import { folder } from '../support/folder.ts';

const hooks = (event, handler) =>
  JSON.stringify({ hooks: { [event]: [{ hooks: [{ type: 'command', ...handler }] }] } });
const script = (name) => `\${CLAUDE_PLUGIN_ROOT}/${name}`;
const CALIBRATION = calibrationWith({});
const RUBRIC = 'rubrics/notes.md';

/** The texts that each file may have. Each kept result depends on at least two of these files, or changes with one. */
const VERSIONS = {
  [SKILL]: [
    described(''),
    described('', 'See references/a.md and ${CLAUDE_SKILL_DIR}/b.md, then [c](c.md#top).'),
    described('model: nope', 'Use $CLAUDE_PLUGIN_ROOT/x and [it](https://a:hunter2hunter2@example.com).'),
  ],
  'skills/ship/c.md': ['# Top\n', '# Other\n[d](d.md)\n'],
  'hooks/hooks.json': [
    hooks('PreToolUse', { command: `sh "${script('guard.sh')}"` }),
    hooks('PreToolUse', { command: `node "${script('guard.mjs')}"` }),
    hooks('Stop', { command: 'node', args: [script('guard.mjs')] }),
  ],
  'guard.sh': ['. "$CLAUDE_PLUGIN_ROOT/lib.sh"\n', 'node "$CLAUDE_PLUGIN_ROOT/guard.mjs"\n', 'jq -r .toolInput\n'],
  'lib.sh': ['true\n', 'jq -r .tool_inptu.command\n', 'if true; then\n'],
  'guard.mjs': ["import { answer } from './lib.mjs';\nanswer();\n", "\nimport './lib.mjs';\n"],
  'lib.mjs': [
    'export const answer = () => {};\n',
    "export const answer = () => console.log(JSON.stringify({ decision: 'deny' }));\n",
  ],
  'config.json': ['{}', '{"rules": {"unknown-model": "off"}}'],
  [RUBRIC]: [CALIBRATION[RUBRIC], '# Notes\n'],
  'calibration/notes/bad/speed.score-2.0.md': ['It is faster.\n', 'It is faster.\n\nExpected score: 2.0\n'],
};

test('a rerun after any edit equals a fresh run', async () => {
  const buffers = new Map(Object.entries(VERSIONS).map(([path, [first]]) => [path, first]));
  const root = folder({
    '.claude-plugin/plugin.json': { name: 'demo' },
    ...CALIBRATION,
    ...Object.fromEntries(buffers),
  });
  const start = () => new LiveRoot(root, cleanEnv(), () => {});
  const everyEdit = Object.entries(VERSIONS).flatMap(([path, texts]) => texts.map((text) => [path, text]));
  const rounds = fc.shuffledSubarray(everyEdit, { minLength: everyEdit.length });
  const live = start();
  const seen = new Set();
  for (const [path, text] of fc.sample(rounds, { seed: 7, numRuns: 5 }).flat()) {
    buffers.set(path, text);
    const fresh = start();
    const [{ findings }, expected] = [await live.check(buffers), await fresh.check(buffers)];
    await fresh.close();
    expect(findings).toEqual(expected.findings);
    for (const { rule, file } of findings) seen.add(`${rule} ${file}`);
  }
  await live.close();
  expect([...seen]).toEqual(
    expect.arrayContaining([
      'unknown-hook-input lib.sh',
      'ignored-hook-output lib.mjs',
      'broken-link skills/ship/c.md',
      'leaked-sample-score calibration/notes/bad/speed.score-2.0.md',
    ]),
  );
});
