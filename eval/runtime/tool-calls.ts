// Harmless calls of the built-in tools, and the answers that Claude Code 2.1.358 hands to hooks.
import { lookUp, type JsonObject } from '../core/objects.ts';

const FILE = 'src/app.js';
const CODE = 'export const answer = 42;\n';

const INPUTS: Readonly<Record<string, JsonObject>> = {
  Agent: { description: 'Find the tests', prompt: 'List the test files.', subagent_type: 'general-purpose' },
  AskUserQuestion: { questions: [{ question: 'Go on?', header: 'Next', options: [], multiSelect: false }] },
  Bash: { command: 'ls', description: 'List the files' },
  Edit: { file_path: FILE, old_string: '41', new_string: CODE, replace_all: false },
  ExitPlanMode: { plan: '# Plan\n\n1. Add the function.\n2. Test it.\n' },
  Glob: { pattern: '**/*.js' },
  Grep: { pattern: 'answer' },
  NotebookEdit: { notebook_path: 'notes.ipynb', new_source: 'print(42)' },
  PowerShell: { command: 'Get-ChildItem', description: 'List the files' },
  Read: { file_path: FILE },
  Skill: { skill: 'review' },
  TaskCreate: { subject: 'Add the function', description: 'Add it, with a test.' },
  TaskUpdate: { taskId: '1', status: 'completed' },
  TodoWrite: { todos: [{ content: 'Add the function', status: 'pending', activeForm: 'Adding the function' }] },
  WebFetch: { url: 'https://example.com/', prompt: 'What is this page about?' },
  WebSearch: { query: 'node test runner' },
  Write: { file_path: FILE, content: CODE },
};

export const usualToolInput = (tool: string): JsonObject => lookUp(INPUTS, tool) ?? {};

/** What the file of a call holds while its hooks run. Undefined when there is no file yet. */
export function contentAround(tool: string, input: JsonObject, hasRun: boolean): string | undefined {
  if (tool === 'Write') return hasRun ? String(input.content) : undefined;
  if (tool === 'Edit') return String(hasRun ? input.new_string : input.old_string);
  return tool === 'Read' ? CODE : undefined;
}

export function usualToolResponse(tool: string, input: JsonObject): unknown {
  const { file_path: filePath, content, old_string: oldString, new_string: newString } = input;
  const change = { filePath, structuredPatch: [], userModified: false };
  const text = [{ type: 'text', text: 'Done.' }];
  const responses: JsonObject = {
    Agent: { status: 'completed', prompt: input.prompt, content: text, totalDurationMs: 900, totalTokens: 120 },
    Bash: { stdout: '', stderr: '', interrupted: false, isImage: false, noOutputExpected: false },
    Edit: { ...change, oldString, newString, originalFile: oldString, replaceAll: input.replace_all },
    Glob: { filenames: [], durationMs: 5, numFiles: 0, truncated: false },
    Grep: { mode: 'files_with_matches', filenames: [], numFiles: 0 },
    Read: { type: 'text', file: { filePath, content: CODE, numLines: 2, startLine: 1, totalLines: 2 } },
    Write: { ...change, type: 'create', content, originalFile: null },
  };
  return lookUp(responses, tool) ?? (tool.startsWith('mcp__') ? text : {});
}
