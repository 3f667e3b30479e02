import { groupBy } from '../../../core/lists.ts';
import { quote } from '../../../core/text.ts';
import type { Command } from '../../../loader/programs/model.ts';
import { locate } from '../../../source/location.ts';
import type { Argument } from '../../../source/scripts/shell/values.ts';
import { skillBody } from '../../examples.ts';
import { decidingIn, takesOneForAnswer } from '../../inline-exit.ts';
import type { Problem, Rule } from '../../rule.ts';
import { missesOf } from './misses.ts';

/** Commands that fail on a sound machine, and when they do. */
const STATES: readonly (readonly [RegExp, string])[] = [
  [/^(?:which|command -v) /, 'where that program is not installed'],
  [/^(?:test|\[) /, 'when the test is false'],
  [/^git config (?:--get\S* )?[a-z]\S*$/, 'where that setting is not made'],
  [/^git describe(?!.* --always)/, 'in a repository with no tag'],
  [/^git remote (?:get-url|show) /, 'in a repository without that remote'],
  [
    /^git (?:diff|log|merge-base|rev-list|rev-parse|symbolic-ref) .*(?:\borigin\/[A-Za-z]|@\{u(?:pstream)?\})/,
    'in a repository without that remote branch',
  ],
  [/^gh pr (?:view|diff|checks)(?: -|$)/, 'on a branch with no pull request'],
  [/^gh auth status/, 'for a user who is not signed in'],
];
const NEEDS_REPOSITORY = /^git (?:branch|diff|log|ls-files|remote|rev-list|rev-parse|show|stash|status|tag|worktree)\b/;

export const failingInlineCommand: Rule = {
  id: 'failing-inline-command',
  severity: 'warning',
  why: "When an inline command fails, the skill stops before the model sees it, and `2>/dev/null` does not prevent that. This finds commands that fail in many a user's project: a file that may not be there, a missing tag or remote, a branch with no pull request. A command that only needs a git repository counts when the author hid its error, and so expects it, and no other command there takes one for granted. In a project's own skills it is INFO, unless the error is hidden.",
  bad: skillBody('Notes so far: !`cat NOTES.md 2>/dev/null`'),
  good: skillBody('Notes so far: !`cat NOTES.md 2>/dev/null || echo none`'),
  *check(plugin) {
    const { kind, programs } = plugin;
    // relative-plugin-path reports a command that looks for the plugin's own file.
    const misled = new Set([...missesOf(plugin, 'relative')].map(({ file }) => file));
    const inline = programs.commands.filter(
      (each) => each.launcher === 'inline' && !each.inExample && !misled.has(each.file),
    );
    for (const commands of groupBy(inline, ({ file }) => file).values()) {
      const hasRepository =
        kind === 'project' || commands.some(({ text }) => NEEDS_REPOSITORY.test(text) && !/2>|\|\|/.test(text));
      yield* commands.flatMap((command) => failuresOf(command, kind === 'project', hasRepository));
    }
  },
};

function failuresOf(command: Command, isOwnProject: boolean, hasRepository: boolean): Problem[] {
  const { facts, file, text, offsetOf } = command;
  if (takesOneForAnswer(command)) return [];
  // An author who hides the error expects it, and means the skill to go on.
  const expectsFailure = text.includes('2>');
  const readsProject =
    !facts?.made.some(({ path }) => path !== '/dev/null') &&
    !facts?.commands.some(([program]) => /^(?:cd|mkdir|touch|tee)$/.test(program?.value ?? ''));
  return decidingIn(command).flatMap((words) => {
    const line = words.map((word) => word.text).join(' ');
    const likely =
      STATES.find(([pattern]) => pattern.test(line))?.[1] ?? (readsProject ? lackOfFile(words) : undefined);
    const when =
      likely ?? (expectsFailure && !hasRepository && NEEDS_REPOSITORY.test(line) && 'outside a git repository');
    if (!when || !words[0]) return [];
    return {
      at: locate(file, offsetOf(words[0].offset)),
      message: `${quote(line)} fails ${when}, and Claude Code then stops the skill`,
      help: 'add a fall-back, such as "|| echo none"',
      doubt: isOwnProject && !expectsFailure ? 'your own project may never be in that state' : undefined,
    };
  });
}

function lackOfFile([program, ...rest]: readonly Argument[]): string | undefined {
  if (!/^(?:cat|head|tail|ls|wc|jq)$/.test(program?.value ?? '')) return undefined;
  const operands = rest.filter(({ value }) => !/^-|^\+?\d+$/.test(value)).slice(program?.value === 'jq' ? 1 : 0);
  const path = operands.at(-1)?.text ?? '';
  return /^(?:~\/|\.\/?)?[\w*][\w*./-]*$/.test(path) ? 'where that path does not exist' : undefined;
}
