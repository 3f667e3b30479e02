import { GIT_COMMANDS_TO_APPROVE, READ_ONLY_PROGRAMS } from '../../../core/host/permissions.ts';
import { groupBy } from '../../../core/lists.ts';
import { quote } from '../../../core/text.ts';
import type { Command } from '../../../loader/programs/model.ts';
import { locate } from '../../../source/location.ts';
import { childPath } from '../../../source/paths.ts';
import type { Argument } from '../../../source/scripts/shell/values.ts';
import { skill, skillBody } from '../../examples.ts';
import { entriesOf, textOf } from '../../field-values.ts';
import type { Problem, Rule } from '../../rule.ts';

const BODY = 'Results: !`npm test`';
const WHOLE_TOOL = /^Bash(?:\(:?\*?\))?$/;

export const unpermittedInlineCommand: Rule = {
  id: 'unpermitted-inline-command',
  severity: 'warning',
  why: "Claude Code does not ask before an inline command. Unless the command only reads, or `allowed-tools` or the user's own settings permit it, the skill stops before the model sees it. Quotes round an argument must be in the pattern too. A command that takes `$ARGUMENTS` needs a wildcard. No wildcard permits `$(…)`.",
  bad: skillBody(BODY),
  good: skill('description: Ships a release.\nallowed-tools: Bash(npm test *)', BODY),
  *check({ kind, folder, documents, programs, settings }) {
    const inline = programs.commands.filter(({ launcher, form }) => launcher === 'inline' && form === 'shell');
    if (inline.length === 0) return;
    const byFile = groupBy(inline, ({ file }) => file);
    const ofProject = kind === 'project' ? settings.map((file) => file.get('permissions').get('allow')) : [];
    for (const { file, fields, folder: skillFolder } of documents.filter((document) => byFile.has(document.file))) {
      const lists = [fields.get('allowed-tools'), ...ofProject];
      const rules = lists.flatMap(entriesOf).map(({ text }) => text);
      if (rules.some((rule) => WHOLE_TOOL.test(rule))) continue;
      const expand = (text: string) =>
        text.replace(/\$\{CLAUDE_(PLUGIN_ROOT|SKILL_DIR)\}/g, (_, name) =>
          childPath('/root', name === 'SKILL_DIR' ? skillFolder : folder).replace(/\/$/, ''),
        );
      const patterns = rules.filter((rule) => rule.startsWith('Bash(')).map((rule) => expand(rule.slice(5, -1)));
      const permits = (line: string) => patterns.some((pattern) => mayMatch(pattern, expand(line)));
      // The brackets of a `$(…)` would split the rule that names the whole command.
      const spelledOut = lists
        .flatMap((data) => data.oneOrMany())
        .map(textOf)
        .join();
      // The first refusal stops the skill.
      const problem = byFile
        .get(file)
        ?.filter(({ text }) => !spelledOut.includes(`Bash(${text})`))
        .flatMap((command) => refusalOf(command, permits) ?? [])[0];
      if (problem) yield problem;
    }
  },
};

/** A line with a variable is known only up to there, and so is a pattern. */
function mayMatch(pattern: string, line: string): boolean {
  // With no wildcard, the command is permitted only while the user gives no arguments.
  if (line.includes('$ARGUMENTS') && !/[*$]/.test(pattern)) return false;
  if (pattern.includes('$') || line.includes('$')) {
    const [fixed = '', known = ''] = [pattern.replace(/:?\*[^]*/, ''), line].map((text) =>
      text.replace(/"?\$[^]*/, '').trimEnd(),
    );
    return known.startsWith(fixed) || (line.includes('$') && fixed.startsWith(known));
  }
  const parts = pattern.endsWith(':*') ? [`${pattern.slice(0, -2)} `, ''] : pattern.split('*');
  // `git log *` also permits a bare `git log`.
  const text = parts.length === 2 && parts[1] === '' ? `${line} ` : line;
  const [first = '', ...rest] = parts;
  const last = rest.pop();
  if (last === undefined) return text === first;
  const end = rest.reduce(
    (from, part) => (text.includes(part, from) ? text.indexOf(part, from) + part.length : Infinity),
    first.length,
  );
  return text.startsWith(first) && text.endsWith(last) && end <= text.length - last.length;
}

function refusalOf(command: Command, permits: (line: string) => boolean): Problem | undefined {
  const { facts, file, text, offsetOf } = command;
  for (const words of facts?.commands ?? []) {
    const [program, second] = words;
    if (!program || !needsApproval(words)) continue;
    const line = words.map((word) => word.text.replace(/["']/g, '')).join(' ');
    // The host keeps the quotes round arguments, and tries the program with and without its own.
    const written = words.map((word) => word.text);
    const unquoted = written.with(0, program.text.replace(/["']/g, ''));
    if (permits(written.join(' ')) || permits(unquoted.join(' '))) continue;
    const start = unquoted
      .slice(0, /^[\w$"]/.test(second?.text ?? '') && !program.text.includes('/') ? 2 : 1)
      .join(' ');
    return {
      at: locate(file, offsetOf(program.offset)),
      message: `nothing permits the inline command ${quote(line)}, so Claude Code stops here`,
      help: `add Bash(${start.replace(/ "?\$(?!\{CLAUDE_).*/, '')} *) to allowed-tools`,
    };
  }
  const substitution =
    facts && !text.includes('<<')
      ? text.replace(/'[^']*'/g, (quoted) => ' '.repeat(quoted.length)).search(/\$\((?!\()/)
      : -1;
  if (substitution < 0) return undefined;
  return {
    at: locate(file, offsetOf(substitution)),
    message: 'Claude Code cannot check "$(…)" in an inline command, so it stops here',
    help: 'move the command into a script and permit that, or add plain Bash to allowed-tools',
  };
}

function needsApproval([program, second]: readonly Argument[]): boolean {
  if (!program || /^(?:--version|--help|-v)$/i.test(second?.value ?? '')) return false;
  if (program.value === 'git') return GIT_COMMANDS_TO_APPROVE.includes(second?.value ?? '');
  if (/^[a-z][\w.-]*$/.test(program.value)) return !READ_ONLY_PROGRAMS.includes(program.value);
  return /^"?(?:\$\{CLAUDE_|\.\/)/.test(program.text);
}
