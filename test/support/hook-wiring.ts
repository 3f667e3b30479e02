// Matchers and conditions, each with whether it fires. Unit tests hold our logic to them, and an end-to-end test the host.

export const BASH_CALL = { tool_name: 'Bash', tool_input: { command: 'A=1 git status && echo done' } };
export const writeCall = (cwd) => ({ tool_name: 'Write', tool_input: { file_path: `${cwd}/src/a.ts`, content: '' } });

/** Each with the tools of the two calls above that it lets through. */
export const MATCHERS = [
  ['', ['Bash', 'Write']],
  ['*', ['Bash', 'Write']],
  ['Edit, Write', ['Write']],
  ['Bas', []],
  ['bash', []],
  ['as.', ['Bash']],
  ['(Bash', []],
];

export const CONDITIONS = [
  ['Bash', ['Bash']],
  ['Bash(*)', ['Bash']],
  ['Bash(git *)', ['Bash']],
  ['Bash(git status:*)', ['Bash']],
  ['Bash(echo done)', ['Bash']],
  ['Bash(git)', []],
  ['Bash(git push *)', []],
  ['Bash|Write', []],
  ['Write(*.ts)', ['Write']],
  ['Write(src/**)', ['Write']],
  ['Write(*.js)', []],
  ['Edit(*.ts)', []],
];
