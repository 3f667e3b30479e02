import { posix } from 'node:path';
import picomatch from 'picomatch';
import { matcherTakes, parseCondition } from '../core/host/matchers.ts';
import { isRecord } from '../core/objects.ts';
import { parseShell } from './scripts/shell/parse-shell.ts';

/** Whether a handler's `if` lets a hook run on this input. Undefined for a kind of pattern that we cannot test. */
export function conditionHolds(condition: string, input: Readonly<Record<string, unknown>>): boolean | undefined {
  const { tool, pattern } = parseCondition(condition) ?? { tool: condition, pattern: '' };
  if (!/^[\w-]+$/.test(tool) || !matcherTakes(tool, String(input.tool_name))) return false;
  if (pattern === '' || pattern === '*') return true;
  const { command, file_path: file, notebook_path: path = file } = isRecord(input.tool_input) ? input.tool_input : {};
  if (tool === 'Bash' && typeof command === 'string') return fitsCommand(pattern, command);
  if (typeof path !== 'string' || pattern.startsWith('~')) return undefined;
  const inProject = posix.relative(String(input.cwd), path);
  const [glob, target] = pattern.startsWith('//')
    ? [pattern.slice(1), path]
    : [pattern.replace(/^\.?\//, ''), inProject];
  return !target.startsWith('../') && picomatch.isMatch(target, glob, { dot: true, basename: !pattern.includes('/') });
}

/** Any one command of the line is enough, and the host runs the hook on a line that it cannot parse. */
function fitsCommand(pattern: string, line: string): boolean {
  const parsed = parseShell(line);
  if (parsed.status !== 'parsed') return true;
  const literal = (text: string) => text.replace(/[\\^$.|?+()[\]{}]/g, '\\$&').replaceAll('*', '.*');
  const prefix = /^(.*)[: ]\*$/s.exec(pattern)?.[1];
  const whole = new RegExp(prefix === undefined ? `^${literal(pattern)}$` : `^${literal(prefix)}( .*)?$`, 's');
  return parsed.commands.some((words) => whole.test(words.map(({ text }) => text).join(' ')));
}
