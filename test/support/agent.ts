// Agent cases in the real Claude Code. The model is always a script.
import { spawnCli } from './cli.ts';
import { blocksOf, claudeBinary, hostEnv, promptOf, startModel } from './host.ts';

export const say = (text) => [{ type: 'text', text }];
export const use = (name, input) => [{ type: 'tool_use', name, input }];
export const bash = (command) => use('Bash', { command });
export const resultsOf = (request) => blocksOf(request).filter(({ type }) => type === 'tool_result');

/** The folder of the skill that was loaded. */
export const skillFolderOf = (request) => /Base directory for this skill: (.*)/.exec(promptOf(request))[1];

/** A model that takes the steps of the first script whose key the prompt holds, and then says "done". */
export const startScripted = (scripts) =>
  startModel((request) => {
    const [, steps = []] = Object.entries(scripts).find(([key]) => promptOf(request).includes(key)) ?? [];
    const step = steps[request.messages.filter(({ role }) => role === 'assistant').length] ?? say('done');
    return typeof step === 'function' ? step(request) : step;
  });

/** `cases run`, with each result as `[status, ...failures]` in `outcomes`. */
export function runCases(cwd, args, env = {}) {
  const running = spawnCli(['cases', 'run', '--format', 'json', ...args], {
    cwd,
    env: { SKILLGATE_CLAUDE_BIN: claudeBinary ?? 'not-installed', ...env },
  });
  const done = running.then((run) => {
    const cases = run.stdout ? run.report.cases : undefined;
    return { ...run, ...cases, outcomes: cases?.results.map(({ status, failures }) => [status, ...failures]) };
  });
  return Object.assign(done, { child: running.child });
}

export const runAgent = (cwd, url, args = [], env = {}) =>
  runCases(cwd, ['--target', 'agent', ...args], { ...hostEnv(url), ...env });
