// All that we know of each hook event, in Claude Code 2.1.358. The fields are from the Agent SDK's types, and the rest
// from the host's docs and from running it. test/e2e/hook-contract.test.ts compares them with the SDK and the host.
import { lookUp } from '../objects.ts';
import { fieldsOf, type Declared, type Fields } from './hook-contract.ts';

export interface HookEvent {
  /** Every field of the JSON on standard input. */
  readonly input: Fields;
  /** The fields of `hookSpecificOutput`. Without them, the event takes none. */
  readonly output?: Fields;
  /** What a matcher is tested against. Absent where we do not know the values. */
  readonly matches?: 'tool' | 'agent' | 'nothing' | readonly string[];
  /** The input field that holds it. */
  readonly matchedField?: string;
  /** Handler types that it does not run. */
  readonly refuses?: readonly string[];
  /** `blocks` stops what the event announces. `tells-model` only hands standard error to the model. */
  readonly onExit2?: 'blocks' | 'tells-model';
  /** Whether a top-level `"decision": "block"` does what exit code 2 does. */
  readonly takesDecision?: boolean;
  /** Output that is not JSON reaches the model. */
  readonly takesText?: boolean;
  /** Output that is not JSON steers a summary, or is kept with the command. */
  readonly keepsText?: boolean;
  /** Its output is a path, and any failure stops the event. */
  readonly printsPath?: boolean;
  /** It takes context by its types, but none was seen to reach the model. */
  readonly dropsContext?: boolean;
  /** It decides whether a tool may run. A malformed handler unloads the whole plugin. */
  readonly isGuard?: boolean;
  /** A block makes the agent go on. */
  readonly isStop?: boolean;
  /** After a block, the model is not called. */
  readonly holdsModel?: boolean;
  /** The reason for a block goes to the model, and not to the user. */
  readonly reasonToModel?: boolean;
  /** The host tells a missing script from a block, which would otherwise lock the user out. */
  readonly forgivesMissing?: boolean;
  /** It comes before the model can change the working folder. */
  readonly isAtStart?: boolean;
  /** It carries no prompt and no permission mode. */
  readonly isOutsideTurn?: boolean;
  readonly getsEnvFile?: boolean;
  /** What its hooks tell the model is part of every conversation. */
  readonly everyConversation?: 'sessionStart' | 'eachPrompt';
  /** In seconds, where it is not the usual one. */
  readonly timeout?: number;
  /** A handler's own `timeout` cannot raise it. */
  readonly mostSeconds?: number;
}

const COMMON_INPUT: Declared = {
  session_id: 'string',
  transcript_path: 'string',
  cwd: 'string',
  'prompt_id?': 'string',
  'permission_mode?': 'string',
  'agent_id?': 'string',
  'agent_type?': 'string',
  'effort?': 'object',
  'model?': 'string',
  'context_window?': 'object',
};

const CALL: Declared = { tool_name: 'string', tool_input: 'unknown', 'mcp_server?': 'object' };
const STOP: Declared = {
  stop_hook_active: 'boolean',
  'last_assistant_message?': 'string',
  'background_tasks?': 'array',
  'session_crons?': 'array',
};
const TASK: Declared = {
  task_id: 'string',
  task_subject: 'string',
  'task_description?': 'string',
  'teammate_name?': 'string',
  'team_name?': 'string',
};
const SWITCH: Declared = {
  from_model: 'string',
  to_model: 'string',
  requested_model: 'string',
  context_tokens: 'number',
  prompt_cache_warm: 'boolean',
  cache_ttl: ['5m', '1h'],
  estimated_cache_write_usd: 'number',
  pricing: ['configured', 'catalog', 'default'],
};
const CONTEXT: Declared = { 'additionalContext?': 'string' };

const SOURCES = ['startup', 'resume', 'clear', 'compact', 'fork'];
const END_REASONS = ['clear', 'resume', 'logout', 'prompt_input_exit', 'other'];
const MODEL_HANDLERS = ['prompt', 'agent'];
const ON_TOOL = { matches: 'tool', matchedField: 'tool_name' } as const;
const ON_AGENT = { matches: 'agent', matchedField: 'agent_type' } as const;
const ON_COMPACT = { matches: ['manual', 'auto'], matchedField: 'trigger', refuses: MODEL_HANDLERS, keepsText: true };
const AT_START = { refuses: [...MODEL_HANDLERS, 'http'], isAtStart: true, isOutsideTurn: true, getsEnvFile: true };
const ENDS_WORK = { reasonToModel: true, forgivesMissing: true };

const EVENTS: Readonly<Record<string, Omit<HookEvent, 'input' | 'output'> & { input: Declared; output?: Declared }>> = {
  PreToolUse: {
    ...ON_TOOL,
    isGuard: true,
    reasonToModel: true,
    input: { ...CALL, tool_use_id: 'string' },
    output: {
      'permissionDecision?': ['allow', 'deny', 'ask', 'defer'],
      'permissionDecisionReason?': 'string',
      'updatedInput?': 'object',
      'additionalContext?': 'string',
    },
    onExit2: 'blocks',
    takesDecision: true,
  },
  PostToolUse: {
    ...ON_TOOL,
    reasonToModel: true,
    input: { ...CALL, tool_response: 'unknown', tool_use_id: 'string', 'duration_ms?': 'number' },
    output: {
      'additionalContext?': 'string',
      'classifierContext?': 'string',
      'updatedToolOutput?': 'unknown',
      'updatedMCPToolOutput?': 'unknown',
    },
    onExit2: 'tells-model',
    takesDecision: true,
  },
  PostToolUseFailure: {
    ...ON_TOOL,
    reasonToModel: true,
    input: { ...CALL, tool_use_id: 'string', error: 'string', 'is_interrupt?': 'boolean', 'duration_ms?': 'number' },
    output: CONTEXT,
    onExit2: 'tells-model',
    takesDecision: true,
  },
  PostToolBatch: {
    matches: 'nothing',
    holdsModel: true,
    input: { tool_calls: 'array' },
    output: CONTEXT,
    onExit2: 'blocks',
    takesDecision: true,
  },
  Notification: {
    matchedField: 'notification_type',
    refuses: MODEL_HANDLERS,
    input: { message: 'string', 'title?': 'string', notification_type: 'string' },
    output: CONTEXT,
  },
  UserPromptSubmit: {
    matches: 'nothing',
    holdsModel: true,
    forgivesMissing: true,
    timeout: 30,
    everyConversation: 'eachPrompt',
    input: {
      prompt: 'string',
      'source?': ['user', 'sdk', 'system', 'loop_wakeup', 'schedule_wakeup', 'poll_event'],
      'session_title?': 'string',
      'attachments?': 'array',
    },
    output: { 'additionalContext?': 'string', 'sessionTitle?': 'string', 'suppressOriginalPrompt?': 'boolean' },
    onExit2: 'blocks',
    takesDecision: true,
    takesText: true,
  },
  UserPromptExpansion: {
    matchedField: 'command_name',
    holdsModel: true,
    input: {
      expansion_type: ['slash_command', 'mcp_prompt'],
      command_name: 'string',
      command_args: 'string',
      'command_source?': 'string',
      prompt: 'string',
    },
    output: { 'additionalContext?': 'string', 'suppressOriginalPrompt?': 'boolean' },
    onExit2: 'blocks',
    takesDecision: true,
    takesText: true,
  },
  SessionStart: {
    ...AT_START,
    matches: SOURCES,
    matchedField: 'source',
    everyConversation: 'sessionStart',
    input: {
      source: SOURCES,
      'agent_type?': 'string',
      'model?': 'string',
      'session_title?': 'string',
      'seconds_since_last_response?': 'number',
      'context_tokens?': 'number',
      'prompt_cache_likely_expired?': 'boolean',
      'estimated_cache_write_usd?': 'number',
    },
    output: {
      'additionalContext?': 'string',
      'initialUserMessage?': 'string',
      'sessionTitle?': 'string',
      'watchPaths?': 'array',
      'reloadSkills?': 'boolean',
    },
    takesText: true,
  },
  SessionEnd: {
    matches: END_REASONS,
    matchedField: 'reason',
    isOutsideTurn: true,
    mostSeconds: 1.5,
    refuses: MODEL_HANDLERS,
    input: { reason: END_REASONS },
  },
  Stop: {
    matches: 'nothing',
    ...ENDS_WORK,
    isStop: true,
    input: STOP,
    output: CONTEXT,
    onExit2: 'blocks',
    takesDecision: true,
  },
  StopFailure: {
    matchedField: 'error',
    refuses: MODEL_HANDLERS,
    input: {
      error: [
        'authentication_failed',
        'oauth_org_not_allowed',
        'account_on_hold',
        'verification_required',
        'billing_error',
        'rate_limit',
        'overloaded',
        'invalid_request',
        'model_not_found',
        'server_error',
        'unknown',
        'max_output_tokens',
        'cloud_credential_error',
      ],
      'error_details?': 'string',
      'last_assistant_message?': 'string',
    },
  },
  Interrupt: {
    input: {
      source: ['user', 'session', 'system'],
      reason: ['stop', 'permission_denied', 'rewind', 'other'],
      'via?': ['terminal', 'client'],
    },
  },
  SubagentStart: {
    ...ON_AGENT,
    refuses: MODEL_HANDLERS,
    input: { agent_id: 'string', agent_type: 'string' },
    output: CONTEXT,
  },
  SubagentStop: {
    ...ON_AGENT,
    ...ENDS_WORK,
    isStop: true,
    input: { ...STOP, agent_id: 'string', agent_transcript_path: 'string', agent_type: 'string' },
    output: CONTEXT,
    onExit2: 'blocks',
    takesDecision: true,
  },
  PreCompact: {
    ...ON_COMPACT,
    input: { trigger: ['manual', 'auto'], custom_instructions: 'string' },
    onExit2: 'blocks',
    takesDecision: true,
  },
  PostCompact: { ...ON_COMPACT, input: { trigger: ['manual', 'auto'], compact_summary: 'string' } },
  PreModelSwitch: {
    input: { ...SWITCH, source: ['command', 'picker', 'sdk'] },
    output: { 'permissionDecision?': ['allow', 'deny', 'ask'], 'permissionDecisionReason?': 'string' },
    onExit2: 'blocks',
  },
  PostModelSwitch: { input: { ...SWITCH, source: ['command', 'picker', 'sdk', 'auto', 'resume'] }, output: CONTEXT },
  PermissionRequest: {
    ...ON_TOOL,
    refuses: ['agent'],
    isGuard: true,
    reasonToModel: true,
    input: { ...CALL, 'permission_suggestions?': 'array' },
    output: { decision: 'object' },
  },
  PermissionDenied: {
    ...ON_TOOL,
    input: { ...CALL, tool_use_id: 'string', reason: 'string' },
    output: { 'retry?': 'boolean' },
  },
  Setup: {
    ...AT_START,
    matches: ['init', 'maintenance'],
    matchedField: 'trigger',
    dropsContext: true,
    input: { trigger: ['init', 'maintenance'] },
    output: CONTEXT,
  },
  TeammateIdle: {
    matches: 'nothing',
    ...ENDS_WORK,
    input: { teammate_name: 'string', team_name: 'string' },
    onExit2: 'blocks',
  },
  TaskCreated: { matches: 'nothing', reasonToModel: true, input: TASK, onExit2: 'blocks', takesDecision: true },
  TaskCompleted: { matches: 'nothing', ...ENDS_WORK, input: TASK, onExit2: 'blocks', takesDecision: true },
  Elicitation: {
    matchedField: 'mcp_server_name',
    refuses: MODEL_HANDLERS,
    input: {
      mcp_server_name: 'string',
      message: 'string',
      'mode?': ['form', 'url'],
      'url?': 'string',
      'elicitation_id?': 'string',
      'requested_schema?': 'object',
    },
    output: { 'action?': ['accept', 'decline', 'cancel'], 'content?': 'object' },
    onExit2: 'blocks',
  },
  ElicitationResult: {
    matchedField: 'mcp_server_name',
    refuses: MODEL_HANDLERS,
    input: {
      mcp_server_name: 'string',
      'elicitation_id?': 'string',
      'mode?': ['form', 'url'],
      action: ['accept', 'decline', 'cancel'],
      'content?': 'object',
    },
    output: { 'action?': ['accept', 'decline', 'cancel'], 'content?': 'object' },
    onExit2: 'blocks',
  },
  ConfigChange: {
    matchedField: 'source',
    refuses: MODEL_HANDLERS,
    input: {
      source: ['user_settings', 'project_settings', 'local_settings', 'policy_settings', 'skills'],
      'file_path?': 'string',
    },
    onExit2: 'blocks',
    takesDecision: true,
  },
  WorktreeCreate: {
    matches: 'nothing',
    printsPath: true,
    refuses: MODEL_HANDLERS,
    input: { name: 'string' },
    output: { worktreePath: 'string' },
    onExit2: 'blocks',
  },
  WorktreeRemove: { matches: 'nothing', refuses: MODEL_HANDLERS, input: { worktree_path: 'string' } },
  InstructionsLoaded: {
    matchedField: 'load_reason',
    isOutsideTurn: true,
    refuses: MODEL_HANDLERS,
    input: {
      file_path: 'string',
      memory_type: ['User', 'Project', 'Local', 'Managed'],
      load_reason: ['session_start', 'nested_traversal', 'path_glob_match', 'include', 'compact'],
      'globs?': 'array',
      'trigger_file_path?': 'string',
      'parent_file_path?': 'string',
    },
  },
  CwdChanged: {
    matches: 'nothing',
    getsEnvFile: true,
    refuses: MODEL_HANDLERS,
    input: { old_cwd: 'string', new_cwd: 'string' },
    output: { 'watchPaths?': 'array' },
  },
  FileChanged: {
    matchedField: 'file_path',
    getsEnvFile: true,
    refuses: MODEL_HANDLERS,
    input: { file_path: 'string', event: ['change', 'add', 'unlink'] },
    output: { 'watchPaths?': 'array' },
  },
  DirectoryAdded: {
    matchedField: 'source',
    refuses: MODEL_HANDLERS,
    input: { directory: 'string', source: ['slash_command', 'register_repo_root'] },
  },
  MessageDisplay: {
    matches: 'nothing',
    timeout: 10,
    refuses: MODEL_HANDLERS,
    input: { turn_id: 'string', message_id: 'string', index: 'number', final: 'boolean', delta: 'string' },
    output: { 'displayContent?': 'string' },
  },
  PreSkillShellCommand: {
    reasonToModel: true,
    input: {
      tool_name: 'string',
      tool_input: 'object',
      tool_use_id: 'string',
      command_name: 'string',
      'command_source?': 'string',
      invoked_by: ['user', 'claude', 'other'],
    },
    output: {
      'permissionDecision?': ['allow', 'deny', 'ask', 'defer'],
      'permissionDecisionReason?': 'string',
      'updatedInput?': 'object',
    },
    onExit2: 'blocks',
    takesDecision: true,
  },
};

export const HOOK_EVENTS: Readonly<Record<string, HookEvent>> = Object.fromEntries(
  Object.entries(EVENTS).map(([event, { input, output, ...effects }]) => [
    event,
    {
      ...effects,
      input: fieldsOf({ ...COMMON_INPUT, hook_event_name: [event], ...input }),
      output: output && fieldsOf({ hookEventName: [event], ...output }),
    },
  ]),
);

/** Nothing is known of an event that the host lacks. */
export const eventNamed = (name: string): Partial<HookEvent> => lookUp(HOOK_EVENTS, name) ?? {};

/** Whether a hook can stop what the event announces. */
export const canRefuse = ({ onExit2, isGuard }: Partial<HookEvent>): boolean =>
  onExit2 === 'blocks' || isGuard === true;

export const isStopEvent = (event: string): boolean => eventNamed(event).isStop === true;

/** The events that are not named come at the gap. */
const ORDER = 'Setup SessionStart UserPromptSubmit PreToolUse PostToolUse - Stop SessionEnd'.split(' ');

/** A lower number comes earlier in a conversation. */
export const placeInConversation = (event: string): number => ORDER.indexOf(ORDER.includes(event) ? event : '-');

/** The seconds after which the host ends a hook, given the handler's own `timeout`. */
export function timeoutFor(event: string, own: unknown): number {
  const { timeout = 600, mostSeconds = Infinity } = eventNamed(event);
  return Math.min(typeof own === 'number' && own > 0 ? own : timeout, mostSeconds);
}
