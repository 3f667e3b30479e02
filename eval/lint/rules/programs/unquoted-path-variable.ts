import { PATH_VARIABLES } from '../../../core/host/variables.ts';
import type { Command } from '../../../loader/programs/model.ts';
import { locate } from '../../../source/location.ts';
import type { VariableUse } from '../../../source/scripts/shell/facts.ts';
import { quoteInString } from '../../../source/string-value.ts';
import { hook } from '../../examples.ts';
import type { Fix, Rule } from '../../rule.ts';
import { hookScript, SHELL_SCRIPT } from './examples.ts';

export const unquotedPathVariable: Rule = {
  id: 'unquoted-path-variable',
  severity: 'warning',
  why: 'The shell splits an unquoted path at its spaces, so the command fails for users whose home or project folder has one.',
  bad: { ...hook('sh ${CLAUDE_PLUGIN_ROOT}/scripts/check.sh'), 'scripts/check.sh': SHELL_SCRIPT },
  good: hookScript('sh', 'check.sh', SHELL_SCRIPT),
  *check({ programs }) {
    for (const command of programs.commands) {
      const { replaced, exported } = command.given;
      const isGiven = ({ name, text }: VariableUse) =>
        exported.includes(name) || (replaced.includes(name) && text === `\${${name}}`);
      const uses =
        command.facts?.variables.filter((use) => use.splits && PATH_VARIABLES.includes(use.name) && isGiven(use)) ?? [];
      const [first] = uses;
      if (!first) continue;
      yield {
        at: locate(command.file, command.offsetOf(first.offset)),
        message: `${first.text} is not quoted, so a path with a space is split`,
        help: 'put double quotes round the path',
        fix: quoteAll(command, uses),
      };
    }
  },
};

/** An inline command is left alone, since `allowed-tools` may have to match its text. */
function quoteAll({ data, text }: Command, uses: readonly VariableUse[]): Fix | undefined {
  if (!data || uses.some(({ nested, text: written }) => nested || !/^\$\{?\w+\}?$/.test(written))) return undefined;
  const parts = uses.map(({ offset, text: written }) => {
    const end = offset + written.length;
    return [offset, end + (/^[\p{L}\d_./-]*/u.exec(text.slice(end))?.[0].length ?? 0)] as const;
  });
  const edits = quoteInString(data, parts);
  return edits && { kind: 'edit', file: data.file.path, edits };
}
