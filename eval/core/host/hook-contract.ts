// What each hook event sends and accepts, in Claude Code 2.1.358. The fields are from the Agent SDK's types, and the
// effects from the host's docs. test/e2e/hook-contract.test.ts compares both with the SDK and the host.

/** A list holds the only strings that are allowed. */
export type FieldType = 'string' | 'number' | 'boolean' | 'object' | 'array' | 'unknown' | readonly string[];

export type Fields = Readonly<Record<string, { readonly type: FieldType; readonly optional: boolean }>>;

/** Fields as the SDK writes them, where a name that ends in `?` is optional. */
type Declared = Readonly<Record<string, FieldType>>;

export const fieldsOf = (declared: Declared): Fields =>
  Object.fromEntries(
    Object.entries(declared).map(([name, type]) => [name.replace('?', ''), { type, optional: name.endsWith('?') }]),
  );

export interface HookContract {
  /** Every field of the JSON on standard input. */
  readonly input: Fields;
  /** The fields of `hookSpecificOutput`. Without them, the event takes none. */
  readonly output?: Fields;
  /** `blocks` stops what the event announces. `tells-model` only hands standard error to the model. */
  readonly onExit2?: 'blocks' | 'tells-model';
  /** Whether a top-level `"decision": "block"` does what exit code 2 does. */
  readonly takesDecision?: boolean;
  /** Whether output that is not JSON reaches the model. */
  readonly takesText?: boolean;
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

/** The top level of any hook's JSON output. The host ignores other keys, and drops output with a wrong value. */
export const HOOK_OUTPUT = fieldsOf({
  'continue?': 'boolean',
  'suppressOutput?': 'boolean',
  'stopReason?': 'string',
  'decision?': ['approve', 'block'],
  'systemMessage?': 'string',
  'terminalSequence?': 'string',
  'reason?': 'string',
  'hookSpecificOutput?': 'object',
});

/** `hookSpecificOutput.decision` of PermissionRequest, which is the only way in which that event decides. */
export const PERMISSION_DECISION = fieldsOf({
  behavior: ['allow', 'deny'],
  'updatedInput?': 'object',
  'updatedPermissions?': 'array',
  'message?': 'string',
  'interrupt?': 'boolean',
});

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

const EVENTS: Readonly<
  Record<string, Omit<HookContract, 'input' | 'output'> & { input: Declared; output?: Declared }>
> = {
  PreToolUse: {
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
    input: { ...CALL, tool_use_id: 'string', error: 'string', 'is_interrupt?': 'boolean', 'duration_ms?': 'number' },
    output: CONTEXT,
    onExit2: 'tells-model',
    takesDecision: true,
  },
  PostToolBatch: { input: { tool_calls: 'array' }, output: CONTEXT, onExit2: 'blocks', takesDecision: true },
  Notification: { input: { message: 'string', 'title?': 'string', notification_type: 'string' }, output: CONTEXT },
  UserPromptSubmit: {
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
    input: {
      source: ['startup', 'resume', 'clear', 'compact', 'fork'],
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
  SessionEnd: { input: { reason: ['clear', 'resume', 'logout', 'prompt_input_exit', 'other'] } },
  Stop: { input: STOP, output: CONTEXT, onExit2: 'blocks', takesDecision: true },
  StopFailure: {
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
  SubagentStart: { input: { agent_id: 'string', agent_type: 'string' }, output: CONTEXT },
  SubagentStop: {
    input: { ...STOP, agent_id: 'string', agent_transcript_path: 'string', agent_type: 'string' },
    output: CONTEXT,
    onExit2: 'blocks',
    takesDecision: true,
  },
  PreCompact: {
    input: { trigger: ['manual', 'auto'], custom_instructions: 'string' },
    onExit2: 'blocks',
    takesDecision: true,
  },
  PostCompact: { input: { trigger: ['manual', 'auto'], compact_summary: 'string' } },
  PreModelSwitch: {
    input: { ...SWITCH, source: ['command', 'picker', 'sdk'] },
    output: { 'permissionDecision?': ['allow', 'deny', 'ask'], 'permissionDecisionReason?': 'string' },
    onExit2: 'blocks',
  },
  PostModelSwitch: { input: { ...SWITCH, source: ['command', 'picker', 'sdk', 'auto', 'resume'] }, output: CONTEXT },
  PermissionRequest: { input: { ...CALL, 'permission_suggestions?': 'array' }, output: { decision: 'object' } },
  PermissionDenied: { input: { ...CALL, tool_use_id: 'string', reason: 'string' }, output: { 'retry?': 'boolean' } },
  Setup: { input: { trigger: ['init', 'maintenance'] }, output: CONTEXT },
  TeammateIdle: { input: { teammate_name: 'string', team_name: 'string' }, onExit2: 'blocks' },
  TaskCreated: { input: TASK, onExit2: 'blocks', takesDecision: true },
  TaskCompleted: { input: TASK, onExit2: 'blocks', takesDecision: true },
  Elicitation: {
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
    input: {
      source: ['user_settings', 'project_settings', 'local_settings', 'policy_settings', 'skills'],
      'file_path?': 'string',
    },
    onExit2: 'blocks',
    takesDecision: true,
  },
  WorktreeCreate: { input: { name: 'string' }, output: { worktreePath: 'string' }, onExit2: 'blocks' },
  WorktreeRemove: { input: { worktree_path: 'string' } },
  InstructionsLoaded: {
    input: {
      file_path: 'string',
      memory_type: ['User', 'Project', 'Local', 'Managed'],
      load_reason: ['session_start', 'nested_traversal', 'path_glob_match', 'include', 'compact'],
      'globs?': 'array',
      'trigger_file_path?': 'string',
      'parent_file_path?': 'string',
    },
  },
  CwdChanged: { input: { old_cwd: 'string', new_cwd: 'string' }, output: { 'watchPaths?': 'array' } },
  FileChanged: {
    input: { file_path: 'string', event: ['change', 'add', 'unlink'] },
    output: { 'watchPaths?': 'array' },
  },
  DirectoryAdded: { input: { directory: 'string', source: ['slash_command', 'register_repo_root'] } },
  MessageDisplay: {
    input: { turn_id: 'string', message_id: 'string', index: 'number', final: 'boolean', delta: 'string' },
    output: { 'displayContent?': 'string' },
  },
  PreSkillShellCommand: {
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

export const HOOK_CONTRACTS: Readonly<Record<string, HookContract>> = Object.fromEntries(
  Object.entries(EVENTS).map(([event, { input, output, ...effects }]) => [
    event,
    {
      ...effects,
      input: fieldsOf({ ...COMMON_INPUT, hook_event_name: [event], ...input }),
      output: output && fieldsOf({ hookEventName: [event], ...output }),
    },
  ]),
);
