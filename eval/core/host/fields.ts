// Checked against Claude Code 2.1.358 and its documentation.

type FieldType =
  /** `names` is a list, or a string that the host splits. `count` is a whole number above 0. */
  | { readonly kind: 'string' | 'text' | 'boolean' | 'names' | 'map' | 'count' | 'any' }
  | {
      readonly kind: 'choice';
      readonly choices: readonly string[];
      /** What the host takes beside the documented choices. */
      readonly also?: RegExp;
    };

export type Field = FieldType & {
  /** `claude plugin validate` calls a bad value an error. */
  readonly validated?: true;
};

export type Fields = Readonly<Record<string, Field>>;

const STRING = { kind: 'string' } as const;
/** A number or a boolean is taken as text. */
const TEXT = { kind: 'text' } as const;
const BOOLEAN = { kind: 'boolean' } as const;
const NAMES = { kind: 'names' } as const;
const ANY = { kind: 'any' } as const;
const choice = (choices: string, also?: RegExp): Field => ({ kind: 'choice', choices: choices.split(' '), also });

const NAMING: Fields = { name: { ...STRING, validated: true }, description: { ...TEXT, validated: true } };
const EFFORT = choice('low medium high xhigh max', /^(?:low|med|medium|high|xhigh|max|\d+)$/i);

const SKILL_FIELDS: Fields = {
  ...NAMING,
  when_to_use: ANY,
  // `[file]` is a list to YAML, and the documented form.
  'argument-hint': ANY,
  arguments: NAMES,
  'allowed-tools': { ...NAMES, validated: true },
  'disallowed-tools': NAMES,
  'disable-model-invocation': BOOLEAN,
  'user-invocable': BOOLEAN,
  model: STRING,
  effort: EFFORT,
  context: choice('fork', /^inline$/),
  agent: STRING,
  background: BOOLEAN,
  paths: NAMES,
  shell: { ...choice('bash powershell', /^(?:bash|powershell)$/i), validated: true },
  // The hook rules check its shape.
  hooks: ANY,
  metadata: { kind: 'map' },
  license: TEXT,
  compatibility: TEXT,
};

const AGENT_FIELDS: Fields = {
  ...NAMING,
  when_to_use: TEXT,
  'when-to-use': TEXT,
  tools: NAMES,
  disallowedTools: NAMES,
  skills: NAMES,
  model: STRING,
  effort: EFFORT,
  maxTurns: { kind: 'count' },
  background: BOOLEAN,
  omitClaudeMd: BOOLEAN,
  memory: choice('user project local'),
  isolation: choice('worktree', /^remote$/),
  color: choice('red blue green yellow purple orange pink cyan'),
  permissionMode: choice('acceptEdits auto bypassPermissions default dontAsk plan', /^manual$/),
  initialPrompt: STRING,
  mcpServers: ANY,
  hooks: ANY,
  experimental: ANY,
  observer: ANY,
  observerMessage: ANY,
  observeSubagents: ANY,
};

/** The front matter that the host reads, by the kind of file. */
export const FIELDS = {
  skill: SKILL_FIELDS,
  command: SKILL_FIELDS,
  agent: AGENT_FIELDS,
  outputStyle: { name: TEXT, description: TEXT, 'keep-coding-instructions': BOOLEAN, 'force-for-plugin': BOOLEAN },
  rule: { paths: NAMES },
} as const satisfies Record<string, Fields>;

/** Read from a project's agents, and ignored in a plugin's. */
export const PROJECT_AGENT_FIELDS: readonly string[] = [
  'hooks',
  'mcpServers',
  'permissionMode',
  'initialPrompt',
  'observer',
  'observerMessage',
  'observeSubagents',
];

/** The host takes these in any letter case, and reads every other word as false. */
export const TRUE_WORDS: readonly string[] = ['true', 'yes', 'on', '1'];
export const FALSE_WORDS: readonly string[] = ['false', 'no', 'off', '0'];

export const BUILT_IN_AGENTS: readonly string[] = [
  'general-purpose',
  'Explore',
  'Plan',
  'claude',
  'claude-code-guide',
  'statusline-setup',
];

/** The host's own skills that an agent can preload. */
export const BUILT_IN_SKILLS: readonly string[] = `
  claude-api code-review dataviz fewer-permission-prompts init keybindings-help loop plugin-authoring run
  security-review simplify update-config workflow-authoring`
  .trim()
  .split(/\s+/);

/** The `${…}` variables that the host replaces in a body, and the kinds of file in which it does. */
export const BODY_VARIABLES: Readonly<Record<string, { readonly in: readonly string[]; readonly pluginOnly?: true }>> =
  {
    CLAUDE_PLUGIN_ROOT: { in: ['skill', 'command', 'agent'], pluginOnly: true },
    CLAUDE_PLUGIN_DATA: { in: ['skill', 'command', 'agent'], pluginOnly: true },
    CLAUDE_PROJECT_DIR: { in: ['skill', 'command', 'agent'] },
    CLAUDE_SKILL_DIR: { in: ['skill'] },
    CLAUDE_SESSION_ID: { in: ['skill', 'command'] },
    CLAUDE_EFFORT: { in: ['skill', 'command'] },
  };
