// Checked against Claude Code 2.1.358 and its documentation. test/e2e/hook-contract.test.ts compares them with the Agent SDK.
import { fieldsOf, type Fields } from './hook-contract.ts';

/** The built-in tools. Some exist only on one platform or in one mode. */
export const TOOLS: readonly string[] = `
  Agent Artifact AskUserQuestion Bash ClaudeDesign CronCreate CronDelete CronList Edit EndConversation EnterPlanMode
  EnterWorktree ExitPlanMode ExitWorktree Glob Grep ListAgents ListMcpResourcesTool LSP Monitor NotebookEdit
  OfferChromeSetup PowerShell Projects propose_skills PushNotification Read ReadMcpResourceDirTool ReadMcpResourceTool
  ReadNotifications RemoteTrigger ReportFindings ScheduleWakeup SendFeedback SendMessage SendUserFile SendUserMessage
  SetGoal ShareOnboardingGuide ShowOnboardingRolePicker Skill StructuredOutput SubagentHandback TaskCreate TaskGet
  TaskList TaskOutput TaskStop TaskUpdate TodoWrite ToolSearch WaitForMcpServers WebFetch WebSearch Workflow Write`
  .trim()
  .split(/\s+/);

/** Old names that the host still resolves, and the tool that each means. */
export const TOOL_ALIASES: Readonly<Record<string, string>> = {
  Task: 'Agent',
  KillShell: 'TaskStop',
  KillBash: 'TaskStop',
  ListPeers: 'ListAgents',
  Brief: 'SendUserMessage',
  ListMcpResources: 'ListMcpResourcesTool',
  ReadMcpResource: 'ReadMcpResourceTool',
  ReadMcpResourceDir: 'ReadMcpResourceDirTool',
  ProposeGoal: 'SetGoal',
};

/** Old names that resolve to nothing, and the tool that does the job today. */
export const RETIRED_TOOLS: Readonly<Record<string, string>> = {
  BashOutput: 'Read',
  LS: 'Glob',
  MultiEdit: 'Edit',
  NotebookRead: 'Read',
  SlashCommand: 'Skill',
  TodoRead: 'TaskList',
};

/** How the host starts the name of each tool of a server that a plugin bundles. */
export const bundledToolPrefix = (plugin: string, server: string): string =>
  `mcp__${`plugin_${plugin}_${server}`.replace(/[^\w-]/g, '_')}`;

/** Every name by which a field or a matcher finds a built-in tool. */
export const TOOL_NAMES: readonly string[] = [...TOOLS, ...Object.keys(TOOL_ALIASES)];

/** `tool_input` of the tools that hooks most often look at. */
export const TOOL_INPUTS: Readonly<Record<string, Fields>> = {
  Agent: fieldsOf({
    description: 'string',
    prompt: 'string',
    'subagent_type?': 'string',
    'model?': ['sonnet', 'opus', 'haiku', 'fable'],
    'effort?': ['low', 'medium', 'high', 'xhigh', 'max'],
    'run_in_background?': 'boolean',
    'name?': 'string',
    'team_name?': 'string',
    'mode?': ['acceptEdits', 'auto', 'bypassPermissions', 'default', 'dontAsk', 'plan'],
    'isolation?': ['worktree', 'remote'],
  }),
  Bash: fieldsOf({
    command: 'string',
    'timeout?': 'number',
    'description?': 'string',
    'run_in_background?': 'boolean',
    'dangerouslyDisableSandbox?': 'boolean',
    'allowed_domains?': 'array',
  }),
  Edit: fieldsOf({ file_path: 'string', old_string: 'string', new_string: 'string', 'replace_all?': 'boolean' }),
  Glob: fieldsOf({ pattern: 'string', 'path?': 'string' }),
  Grep: fieldsOf({
    pattern: 'string',
    'path?': 'string',
    'glob?': 'string',
    'output_mode?': ['content', 'files_with_matches', 'count'],
    '-B?': 'number',
    '-A?': 'number',
    '-C?': 'number',
    'context?': 'number',
    '-n?': 'boolean',
    '-i?': 'boolean',
    '-o?': 'boolean',
    'type?': 'string',
    'head_limit?': 'number',
    'offset?': 'number',
    'multiline?': 'boolean',
  }),
  NotebookEdit: fieldsOf({
    notebook_path: 'string',
    'cell_id?': 'string',
    new_source: 'string',
    'cell_type?': ['code', 'markdown'],
    'edit_mode?': ['replace', 'insert', 'delete'],
  }),
  Read: fieldsOf({
    file_path: 'string',
    'offset?': 'number',
    'limit?': 'number',
    'pages?': 'string',
    'allow_large?': 'boolean',
  }),
  WebFetch: fieldsOf({ url: 'string', prompt: 'string', 'offset?': 'number' }),
  WebSearch: fieldsOf({ query: 'string', 'allowed_domains?': 'array', 'blocked_domains?': 'array' }),
  Write: fieldsOf({ file_path: 'string', content: 'string' }),
};
