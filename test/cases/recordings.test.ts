// What of record and replay needs no Claude Code. test/e2e/replay.test.ts has the sessions.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { readRecording, recordingPath, writeRecording } from '../../eval/cases/replay/recording.ts';
import { steadyHash } from '../../eval/cases/replay/steady.ts';
import { runCases } from '../../eval/cases/run/run-cases.ts';
import { openWorkspace } from '../../eval/loader/workspace.ts';
import { readReply, writeReply } from '../../eval/runtime/reply.ts';
import { cleanEnv } from '../support/cli.ts';
import { folder } from '../support/folder.ts';
import { DATASET, echo, jsonl, PLUGIN, run } from './support.ts';

const FILE = 'evals/recordings/a.json';
const REPLAY = ['--target', 'replay', '--no-sandbox'];
const NO_CLAUDE = { SKILLGATE_CLAUDE_BIN: '/not/installed' };
const withRecording = (recording) =>
  folder({ ...PLUGIN, [DATASET]: jsonl(echo('a')), ...(recording && { [FILE]: recording }) });

test('each id has a path of its own, inside the folder, on every system', () => {
  const paths = ['a', 'A', 'a b', 'a-b', '../a', 'greet/triggers/1', 'nul', 'ü', 'x'.repeat(300)].map(recordingPath);
  expect(new Set(paths.map((path) => path.toLowerCase())).size).toBe(paths.length);
  expect([paths[0], paths[5]]).toEqual([FILE, 'evals/recordings/greet/triggers/1.json']);
  for (const path of paths) expect(path).toMatch(/^evals\/recordings(\/[\w-]{1,80})+(\.\w{8})?\.json$/);
});

test('a text of several lines is stored a line each, and comes back the same, with a BOM and CRLF too', () => {
  const recording = { turns: [{ text: 'one\n', calls: [{ tool: 'Write', input: { content: 'a\r\n\n b\n' } }] }] };
  const root = folder();
  writeRecording(root, 'a', recording);
  const text = readFileSync(join(root, FILE), 'utf8');
  expect(JSON.parse(text).turns[0].calls[0].input.content).toEqual({ $lines: ['a\r', '', ' b', ''] });
  for (const saved of [text, `\uFEFF${text.replaceAll('\n', '\r\n')}`])
    expect(readRecording(folder({ [FILE]: saved }), FILE)).toEqual({ version: 1, ...recording });
});

test.each([
  [{ version: 2, turns: [] }, 'has version 2, which is newer'],
  [{ version: 1, turns: [{ call: [] }] }, /a\.json:\d+:\d+: turns.0. has the unknown key "call"/],
  [{ version: 1, case: 'b', turns: [] }, 'is the recording of "b", not of "a"'],
  [{ version: 1, rootName: '../..', turns: [] }, 'must be the name of a folder'],
  ['<<<<<<< HEAD\n', 'has a merge conflict'],
])('a bad recording is refused before any case runs, and is not written over (%#)', async (recording, message) => {
  for (const args of [REPLAY, ['--target', 'agent', '--record', '--no-sandbox']])
    expect(await run(withRecording(recording), args)).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringMatching(message),
    });
});

test('with no recording, or no Claude Code, a replay has no verdict', async () => {
  expect(await run(withRecording(), REPLAY)).toMatchObject({
    code: 2,
    outcomes: [['error', expect.stringContaining(`no recording in ${FILE}`)]],
  });
  expect(await run(withRecording({ version: 1, turns: [] }), REPLAY, { env: NO_CLAUDE })).toMatchObject({
    code: 2,
    outcomes: [['error', expect.stringContaining('install Claude Code')]],
  });
});

test.each([
  [['--record'], '--record needs --target agent'],
  [['--target', 'agent', '--stale'], '--stale needs --record'],
])('%j is refused', async (args, message) => {
  expect(await run(withRecording(), args)).toMatchObject({ code: 2, stderr: `error: ${message}\n` });
});

test('a run without a model takes documents, recorded replies and recordings, whatever is set up', async () => {
  const withoutModel = (files) =>
    runCases(openWorkspace(folder(files)), { env: cleanEnv(NO_CLAUDE), withoutModel: true, sandbox: false });
  const checks = [
    { id: 'plain', judge: 'deterministic', kind: 'not_empty', target: '/a' },
    { id: 'judged', judge: 'llm', rubric: 'It is kind.', target: '/a' },
  ];
  const files = {
    ...PLUGIN,
    'config.json': { cases: { target: 'command', target_command: 'exit 1' } },
    [DATASET]: jsonl(echo('unrecorded')),
    'evals/cases/a.json': Array.from({ length: 501 }, (_, i) => ({
      id: `p${i}`,
      user_input: '',
      planner_proposal: { a: 1 },
      expected_a: 1,
    })),
    'd.json': { a: 1 },
    '__tests__/d.eval.yaml': { module: 'm', checks },
  };
  expect(await withoutModel(files)).toMatchObject({ verdict: 'pass', counts: { pass: 502 }, leftOut: 2, warnings: [] });
  const triggers = 'skills/greet/evals/triggers.json';
  const { results } = await withoutModel({
    ...PLUGIN,
    [triggers]: [{ query: 'hi', should_trigger: true }],
    'evals/recordings/greet/triggers/1.json': { version: 1, file: triggers, turns: [] },
  });
  expect(results).toMatchObject([{ id: 'greet/triggers/1', target: 'replay' }]);
  await expect(withoutModel({ [DATASET]: jsonl(echo('a')) })).rejects.toThrow('skillgate cases init');
});

test("today's date and the time leave a hash the same, and another date or number does not", () => {
  const on = (day, text) => {
    vi.useFakeTimers({ now: new Date(day) });
    const hash = steadyHash(text);
    vi.useRealTimers();
    return hash;
  };
  const first = on('2026-03-01', '2026-03-01 10:15:00: 3 due by 2026-06-01');
  const later = ['3 due by 2026-06-01', '4 due by 2026-06-01', '3 due by 2026-07-01'];
  expect(later.map((text) => on('2026-04-09', `2026-04-09 18:00:59: ${text}`) === first)).toEqual([true, false, false]);
});

test('a reply reads the same streamed or whole, and a cut stream gives its whole blocks', async () => {
  const content = [
    { type: 'text', text: 'Şimdi\ndata: no event' },
    { type: 'tool_use', id: 't', name: 'Bash', input: { command: 'ls' } },
  ];
  const reply = { id: 'm', model: 'x', content, usage: { input_tokens: 1, output_tokens: 2 } };
  const [stream, whole] = await Promise.all([true, false].map((isStream) => writeReply(reply, isStream).text()));
  for (const text of [stream, whole]) expect(readReply('', Buffer.from(text))).toMatchObject(reply);
  expect(readReply('', Buffer.from(stream.slice(0, stream.indexOf('partial_json')))).content).toMatchObject([
    content[0],
  ]);
});
