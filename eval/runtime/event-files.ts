import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import type { HookInput } from '../core/host/hook-effect.ts';
import { isRecord, type JsonObject } from '../core/objects.ts';
import { isInside } from '../source/paths.ts';
import { USUAL_MODEL, USUAL_PROMPT, USUAL_REPLY } from './hook-input.ts';
import type { Session } from './session.ts';
import { contentAround } from './tool-calls.ts';

/**
 * Puts on disk what an input speaks of: the transcripts, and the file of a tool call. A file that is there stays as it
 * is, and nothing is written outside the session's home.
 */
export function writeEventFiles(session: Session, input: HookInput): void {
  const provide = (path: unknown, text: string | undefined) => {
    if (typeof path !== 'string' || text === undefined) return;
    try {
      if (isInside(session.home, path) && !existsSync(path)) session.write(path, text);
    } catch {
      // A model can name a file that cannot exist, and hooks still hear of it.
    }
  };
  // The host writes no transcript before the first prompt.
  if (input.source !== 'startup') {
    const transcript = transcriptOf(session, turnOf(input).slice(0, input.tool_name === undefined ? undefined : 2));
    for (const path of [input.transcript_path, input.agent_transcript_path]) provide(path, transcript);
  }
  const call = input.tool_input;
  if (isRecord(call)) provide(call.file_path, contentAround(String(input.tool_name), call, 'tool_response' in input));
}

const MARK = '<result>';
const USAGE = { input_tokens: 2000, cache_creation_input_tokens: 0, cache_read_input_tokens: 0, output_tokens: 80 };

const fromModel = (block: object, reason: string) => ({
  type: 'message',
  role: 'assistant',
  model: USUAL_MODEL,
  content: [block],
  stop_reason: reason,
  usage: USAGE,
});

/** A prompt, a tool call with its result, and a reply. */
function turnOf(input: JsonObject, result = '') {
  const { tool_name: name = 'Bash', tool_input: call = { command: 'ls' }, tool_use_id: id = 'toolu_01' } = input;
  return [
    { role: 'user', content: input.prompt ?? USUAL_PROMPT },
    fromModel({ type: 'tool_use', id, name, input: call }, 'tool_use'),
    { role: 'user', content: [{ type: 'tool_result', tool_use_id: id, content: result, is_error: false }] },
    fromModel({ type: 'text', text: input.last_assistant_message ?? USUAL_REPLY }, 'end_turn'),
  ];
}

/** Writes the transcript afresh, with the prompts, calls and replies of `earlier` inputs before that of this one. */
export function writeTranscript(session: Session, earlier: readonly JsonObject[], input: JsonObject): void {
  const inputs = [...earlier, input];
  const callOf = (each?: JsonObject) => JSON.stringify([each?.tool_name, each?.tool_input]);
  const messages = inputs.flatMap((each, i) => {
    const turn = turnOf(
      { ...each, tool_use_id: each === input ? each.tool_use_id : `toolu_${i}` },
      String(each.result ?? ''),
    );
    if (each.prompt !== undefined) return turn.slice(0, 1);
    if (each.last_assistant_message !== undefined) return turn.slice(3);
    // Several events announce one call.
    if (each.tool_name === undefined || callOf(each) === callOf(inputs[i + 1])) return [];
    return turn.slice(1, each === input ? 2 : 3);
  });
  const opening = messages[0]?.role === 'user' ? [] : turnOf({}).slice(0, 1);
  session.write(session.transcript, transcriptOf(session, [...opening, ...messages]));
}

/** A day's conversation of about this many bytes. A tenth of it is the last result, as a screenshot would be. */
export function longTranscript(session: Session, bytes: number): string {
  const listing = (size: number) => 'src/app.js README.md '.repeat(size / 21);
  const turns = 1000;
  const messages = Array.from({ length: turns }, (_, i) => turnOf({ tool_use_id: `toolu_${i}` }, MARK)).flat();
  // To put the results in afterwards is faster than to have them escaped.
  const [start, ...rest] = transcriptOf(session, messages).split(MARK);
  return [[start, ...rest.slice(0, -1)].join(listing((0.9 * bytes) / turns - 2000)), rest.at(-1)].join(
    listing(0.1 * bytes),
  );
}

/** In the format of Claude Code 2.1.358. */
function transcriptOf(session: Session, messages: readonly { readonly role: string }[]): string {
  const ids = messages.map(() => randomUUID());
  const common = { isSidechain: false, userType: 'external', cwd: session.project, sessionId: session.id };
  const rows = messages.map((message, i) => ({
    ...common,
    parentUuid: ids[i - 1] ?? null,
    uuid: ids[i],
    type: message.role,
    message,
    timestamp: new Date().toISOString(),
    gitBranch: 'main',
  }));
  return rows.map((row) => `${JSON.stringify(row)}\n`).join('');
}
