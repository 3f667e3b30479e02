// Checked against Claude Code 2.1.358 and its documentation.

/** The built-in tools. Some exist only on one platform or in one mode. */
export const TOOLS: readonly string[] = `
  Agent Artifact AskUserQuestion Bash CronCreate CronDelete CronList Edit EndConversation EnterPlanMode EnterWorktree
  ExitPlanMode ExitWorktree Glob Grep ListAgents ListMcpResourcesTool LSP Monitor NotebookEdit PowerShell
  PushNotification Read ReadMcpResourceTool RemoteTrigger ReportFindings ScheduleWakeup SendMessage SendUserFile
  ShareOnboardingGuide Skill TaskCreate TaskGet TaskList TaskOutput TaskStop TaskUpdate TodoWrite ToolSearch
  WaitForMcpServers WebFetch WebSearch Workflow Write`
  .trim()
  .split(/\s+/);

/** Old names that the host still resolves, and the tool that each means. */
const TOOL_ALIASES: Readonly<Record<string, string>> = { Task: 'Agent', KillShell: 'TaskStop' };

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
