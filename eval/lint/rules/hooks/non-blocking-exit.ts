import type { Plugin } from '../../../loader/model.ts';
import { locate } from '../../../source/location.ts';
import { hook } from '../../examples.ts';
import type { Problem, Rule } from '../../rule.ts';

const GUARD_EVENTS = ['PreToolUse', 'UserPromptSubmit'];
const EXIT_1 = /\b(?:exit 1\b|exit\(1\))/g;
const REFUSAL =
  /\b(?:echo|printf|print|console\.\w+|write)\b.*\b(?<!\b(?:non|not|never|without)[- ])(?:blocked|blocking|refus(?:ed|ing)|forbidden|not allowed)\b/i;
const BLOCKS = /\b(?:exit|return|exitCode =|SystemExit) ?\(?2\b|ecision|continue["']?:/;

const guard = (code: number) =>
  hook(`if grep -q 'rm -rf'; then echo 'Blocked: rm -rf' >&2; exit ${code}; fi`, 'PreToolUse', 'Bash');

export const nonBlockingExit: Rule = {
  id: 'non-blocking-exit',
  severity: 'warning',
  why: 'Only exit code 2 blocks a tool call or a prompt. A hook that says it has blocked one, and exits with 1, lets it go ahead.',
  bad: guard(1),
  good: guard(2),
  *check(plugin) {
    for (const { text, at } of guardsOf(plugin)) {
      const exit = BLOCKS.test(text)
        ? undefined
        : [...text.matchAll(EXIT_1)].slice(0, 100).find(({ index }) => refuses(text, index));
      if (!exit) continue;
      yield {
        at: at(exit.index),
        message: 'exit code 1 blocks nothing, so what the hook refuses goes ahead',
        help: 'exit with 2',
      };
    }
  },
};

/** The code of each hook that could block, and of the script that it starts. */
function* guardsOf({ hooks, programs }: Plugin): Generator<{ text: string; at: (offset: number) => Problem['at'] }> {
  const handlers = new Set(hooks.filter(({ event }) => GUARD_EVENTS.includes(event)).map(({ handler }) => handler));
  if (handlers.size === 0) return;
  for (const { owner, text, file, offsetOf } of programs.commands) {
    if (owner && handlers.has(owner)) yield { text, at: (offset) => locate(file, offsetOf(offset)) };
  }
  for (const { file, starts } of programs.scripts) {
    // A wrapper, or the rest of the command, may turn the code into 2.
    const decides = starts.some(
      ({ command, namedAt }) =>
        command?.owner && handlers.has(command.owner) && namedAt?.file === command.file && !BLOCKS.test(command.text),
    );
    if (file && decides) yield { text: file.text, at: (offset) => locate(file, offset) };
  }
}

const refuses = (text: string, exit: number): boolean =>
  text
    .slice(Math.max(0, exit - 400), exit)
    .split('\n')
    .slice(-4)
    .some((line) => REFUSAL.test(line));
