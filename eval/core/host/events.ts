// Checked against Claude Code 2.1.358 and its documentation. An end-to-end test compares the names with the host's.

export interface HookEvent {
  /** What a matcher is tested against. Absent where we do not know. */
  readonly matches?: 'tool' | 'agent' | 'nothing' | readonly string[];
  /** Handler types that it does not run. */
  readonly refuses?: readonly string[];
}

const MODEL_HANDLERS = ['prompt', 'agent'];
const tool: HookEvent = { matches: 'tool' };
const unmatched: HookEvent = { matches: 'nothing' };
const modelless = (matches?: HookEvent['matches']): HookEvent => ({ matches, refuses: MODEL_HANDLERS });
const early = (matches: string[]): HookEvent => ({ matches, refuses: [...MODEL_HANDLERS, 'http'] });

export const HOOK_EVENTS: Readonly<Record<string, HookEvent>> = {
  PreToolUse: tool,
  PostToolUse: tool,
  PostToolUseFailure: tool,
  PermissionRequest: { ...tool, refuses: ['agent'] },
  PermissionDenied: tool,
  PostToolBatch: unmatched,
  UserPromptSubmit: unmatched,
  UserPromptExpansion: {},
  Stop: unmatched,
  TeammateIdle: unmatched,
  TaskCreated: unmatched,
  TaskCompleted: unmatched,
  SubagentStart: modelless('agent'),
  SubagentStop: { matches: 'agent' },
  SessionStart: early(['startup', 'resume', 'clear', 'compact', 'fork']),
  Setup: early(['init', 'maintenance']),
  SessionEnd: modelless(['clear', 'resume', 'logout', 'prompt_input_exit', 'other']),
  PreCompact: modelless(['manual', 'auto']),
  PostCompact: modelless(['manual', 'auto']),
  Notification: modelless(),
  StopFailure: modelless(),
  Elicitation: modelless(),
  ElicitationResult: modelless(),
  ConfigChange: modelless(),
  InstructionsLoaded: modelless(),
  FileChanged: modelless(),
  DirectoryAdded: modelless(),
  WorktreeCreate: modelless('nothing'),
  WorktreeRemove: modelless('nothing'),
  CwdChanged: modelless('nothing'),
  MessageDisplay: modelless('nothing'),
  Interrupt: {},
  PreModelSwitch: {},
  PostModelSwitch: {},
  PreSkillShellCommand: {},
};

const ANY_HANDLER = ['type', 'if', 'statusMessage', 'timeout', 'once'];

export const HANDLER_FIELDS: Readonly<Record<string, readonly string[]>> = {
  command: [...ANY_HANDLER, 'command', 'args', 'async', 'asyncRewake', 'shell', 'onFailure'],
  http: [...ANY_HANDLER, 'url', 'headers', 'allowedEnvVars', 'onFailure'],
  mcp_tool: [...ANY_HANDLER, 'server', 'tool', 'input', 'onFailure'],
  prompt: [...ANY_HANDLER, 'prompt', 'model', 'continueOnBlock'],
  agent: [...ANY_HANDLER, 'prompt', 'model'],
};

/** A block of one of these makes the agent go on. */
export const isStopEvent = (event: string): boolean => event === 'Stop' || event === 'SubagentStop';
