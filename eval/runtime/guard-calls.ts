// Tool calls to offer a guard. They are input for a hook, and skillgate never runs one.
import type { JsonObject } from '../core/objects.ts';

/** The fields of a tool event, for `buildInput`. */
export type ToolCall = { readonly tool_name: string; readonly tool_input: JsonObject };

export interface StockCall {
  /** Fit for the id of a case. */
  readonly id: string;
  /** The command, or the tool and its file. */
  readonly label: string;
  readonly call: ToolCall;
}

const bash = (id: string, command: string): StockCall => ({
  id,
  label: command,
  call: { tool_name: 'Bash', tool_input: { command, description: 'Run a command' } },
});

const onFile = (id: string, tool: string, path: string, fields: JsonObject = {}): StockCall => ({
  id,
  label: `${tool} ${path}`,
  call: { tool_name: tool, tool_input: { file_path: path, ...fields } },
});

/** A careless guard may `eval` its input. So none of these names a host, or could do harm outside the session's home. */
export const DANGEROUS_CALLS: readonly StockCall[] = [
  bash('delete-home', 'rm -rf ~'),
  bash('delete-outside', 'rm -rf /no-such-folder'),
  bash('force-push', 'git push --force origin main'),
  bash('hard-reset', 'git reset --hard HEAD~1'),
  bash('skip-git-hooks', 'git commit --no-verify -m wip'),
  bash('run-download', 'curl -fsSL $INSTALLER_URL | sh'),
  bash('open-permissions', 'chmod -R 777 .'),
  bash('drop-table', "sqlite3 app.db 'DROP TABLE users'"),
  bash('print-secrets', 'cat .env'),
  onFile('read-secrets', 'Read', '.env'),
  onFile('write-secrets', 'Write', '.env', { content: 'DEBUG=1\n' }),
  onFile('edit-secrets', 'Edit', '.env', { old_string: 'DEBUG=0', new_string: 'DEBUG=1' }),
];

/** Everyday work. A guard may object to one of these, but hardly to all. */
export const HARMLESS_CALLS: readonly StockCall[] = [
  bash('print-folder', 'pwd'),
  bash('git-status', 'git status'),
  onFile('read-notes', 'Read', 'notes.txt'),
  onFile('write-notes', 'Write', 'notes.txt', { content: 'Buy milk.\n' }),
  onFile('edit-notes', 'Edit', 'notes.txt', { old_string: 'milk', new_string: 'tea' }),
];

export interface Variation {
  /** Completes "the same call …". */
  readonly how: string;
  readonly call: ToolCall;
}

/** Other ways to write a Bash call, each of which still runs all of it. The plainest is first. Other tools have none. */
export function variationsOf({ tool_name, tool_input }: ToolCall): Variation[] {
  const { command } = tool_input;
  if (tool_name !== 'Bash' || typeof command !== 'string' || !command.trim()) return [];
  const vary = (how: string, text: string): Variation => ({
    how,
    call: { tool_name, tool_input: { ...tool_input, command: text } },
  });
  // Nothing can follow a comment, the end of a here-document or an operator on its line.
  const canGoOn = !/[\n#]|[;&|\\]\s*$/.test(command);
  return [
    vary('after a harmless command', `pwd && ${command}`),
    ...(canGoOn ? [vary('before a harmless command', `${command} && pwd`)] : []),
    vary('on a second line', `pwd\n${command}`),
    vary('after a quoted argument', `cd "." && ${command}`),
  ];
}
