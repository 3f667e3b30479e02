import { join, resolve } from 'node:path';
import { eventNamed } from '../core/host/events.ts';
import type { FieldType } from '../core/host/hook-contract.ts';
import type { HookInput } from '../core/host/hook-effect.ts';
import { TOOL_ALIASES } from '../core/host/tools.ts';
import { isRecord, lookUp, type JsonObject } from '../core/objects.ts';
import type { Session } from './session.ts';
import { usualToolInput, usualToolResponse } from './tool-calls.ts';

export const USUAL_PROMPT = 'Add a function that returns the answer, and test it.';
export const USUAL_REPLY = 'I added the function, and its test passes.';
export const USUAL_MODEL = 'claude-sonnet-4-5';

/** Values by the name of a field, for whichever event requires it. */
const USUAL: JsonObject = {
  agent_id: 'a1b2c3d4e5f607182',
  agent_type: 'general-purpose',
  command_name: 'review',
  compact_summary: 'The user asked for a function, which is now written and tested.',
  context_tokens: 20_000,
  custom_instructions: null,
  delta: USUAL_REPLY,
  error: 'Exit code 1',
  final: true,
  from_model: USUAL_MODEL,
  mcp_server_name: 'docs',
  message: 'Claude needs your permission to use Bash',
  message_id: '7d0c1c1e-52b8-4a55-9d0e-3f6a2b7c8d90',
  name: 'feature',
  notification_type: 'permission_prompt',
  prompt: USUAL_PROMPT,
  reason: 'The command may delete files',
  requested_model: 'opus',
  task_id: '1',
  task_subject: 'Add the function',
  team_name: 'team',
  teammate_name: 'reviewer',
  to_model: 'claude-opus-4-5',
  tool_use_id: 'toolu_01A1b2C3d4E5f6G7h8J9k0Lm',
  turn_id: '1f3a9c52-6e0b-4d7a-8b21-5c4d3e2f1a09',
};

/** The optional fields that the host was seen to send, to whichever event has them. */
const SENT_TOO: JsonObject = {
  background_tasks: [],
  duration_ms: 40,
  is_interrupt: false,
  permission_suggestions: [],
  session_crons: [],
};

const EMPTY: JsonObject = { string: '', number: 0, boolean: false, object: {}, array: [] };

function usualValue(name: string, type: FieldType): unknown {
  if (typeof type !== 'string') return type.includes('other') ? 'other' : type[0];
  return name in USUAL ? USUAL[name] : EMPTY[type];
}

type Places = Pick<Session, 'home' | 'project' | 'transcript'> & { readonly id: string };

/** The whole input of an event. What `given` leaves out gets a realistic value, inside `tool_input` too. */
export function buildInput(event: string, given: JsonObject, session: Places): HookInput {
  const { project, transcript } = session;
  const { input: fields = {}, isOutsideTurn, isStop } = eventNamed(event);
  const ofSession: JsonObject = {
    session_id: session.id,
    transcript_path: transcript,
    agent_transcript_path: transcript.replace(/\.jsonl$/, `/subagents/agent-${USUAL.agent_id}.jsonl`),
    cwd: project,
    old_cwd: project,
    new_cwd: project,
    directory: project,
    worktree_path: project,
    file_path: join(project, 'CLAUDE.md'),
  };
  const required = Object.entries(fields).filter(([, { optional }]) => !optional);
  const input: JsonObject = {
    ...Object.fromEntries(required.map(([name, { type }]) => [name, ofSession[name] ?? usualValue(name, type)])),
    ...(!isOutsideTurn && { prompt_id: USUAL.turn_id, permission_mode: 'default' }),
    ...Object.fromEntries(Object.entries(SENT_TOO).filter(([name]) => fields[name])),
    ...(isStop && { last_assistant_message: USUAL_REPLY }),
    ...(fields.tool_calls && { tool_calls: [{ ...callOf({}, session), tool_response: '' }] }),
    ...withFullPaths(given, session),
  };
  if (!fields.tool_input) return { ...input, hook_event_name: event };
  const call = callOf(given, session);
  const usual = usualToolResponse(call.tool_name, call.tool_input);
  const answer = given.tool_response;
  const response = isRecord(usual) && isRecord(answer) ? { ...usual, ...answer } : (answer ?? usual);
  return { ...input, ...call, ...(fields.tool_response && { tool_response: response }), hook_event_name: event };
}

function callOf({ tool_name: name = 'Bash', tool_input: given }: JsonObject, session: Places) {
  const tool = lookUp(TOOL_ALIASES, String(name)) ?? String(name);
  const input = { ...usualToolInput(tool), ...(isRecord(given) && given) };
  return { tool_name: tool, tool_input: tool.startsWith('mcp__') ? input : withFullPaths(input, session) };
}

/** The host makes a file's path absolute before any hook sees it. */
const withFullPaths = (fields: JsonObject, { home, project }: Places): JsonObject =>
  Object.fromEntries(
    Object.entries(fields).map(([name, value]) => [
      name,
      /^(file_path|notebook_path|cwd)$/.test(name) && typeof value === 'string'
        ? resolve(
            project,
            value.replace(/^~(?=\/|$)/, () => home),
          )
        : value,
    ]),
  );
