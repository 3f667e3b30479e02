// The shapes that all hook events share, in Claude Code 2.1.358. events.ts has each event's own.

/** A list holds the only strings that are allowed. */
export type FieldType = 'string' | 'number' | 'boolean' | 'object' | 'array' | 'unknown' | readonly string[];

export type Fields = Readonly<Record<string, { readonly type: FieldType; readonly optional: boolean }>>;

/** Fields as the SDK writes them, where a name that ends in `?` is optional. */
export type Declared = Readonly<Record<string, FieldType>>;

export const fieldsOf = (declared: Declared): Fields =>
  Object.fromEntries(
    Object.entries(declared).map(([name, type]) => [name.replace('?', ''), { type, optional: name.endsWith('?') }]),
  );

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

const ANY_HANDLER = ['type', 'if', 'statusMessage', 'timeout', 'once'];

export const HANDLER_FIELDS: Readonly<Record<string, readonly string[]>> = {
  command: [...ANY_HANDLER, 'command', 'args', 'async', 'asyncRewake', 'shell', 'onFailure'],
  http: [...ANY_HANDLER, 'url', 'headers', 'allowedEnvVars', 'onFailure'],
  mcp_tool: [...ANY_HANDLER, 'server', 'tool', 'input', 'onFailure'],
  prompt: [...ANY_HANDLER, 'prompt', 'model', 'continueOnBlock'],
  agent: [...ANY_HANDLER, 'prompt', 'model'],
};
