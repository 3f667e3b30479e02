import { groupBy } from '../../../core/lists.ts';
import { quote } from '../../../core/text.ts';
import { SKILL_FILE } from '../../../loader/documents.ts';
import type { Document } from '../../../loader/model.ts';
import { topOf } from '../../../source/location.ts';
import { pathBelow } from '../../../source/paths.ts';
import { skill } from '../../examples.ts';
import { isManual, textOf } from '../../field-values.ts';
import type { Rule } from '../../rule.ts';

const command = '---\ndescription: Tags a release.\n---\nTag the release.\n';

const speaksOfSkill = ({ name, file }: Document): boolean =>
  file.text.split('\n').some((line) => line.includes(name) && /\bskill\b/i.test(line));

export const duplicateSkillName: Rule = {
  id: 'duplicate-skill-name',
  severity: 'critical',
  why: "Skills and commands share one set of names, and Claude Code keeps one of each name. In a plugin the command wins; in a project the skill does. A command that sends the model to the file of the skill is fine, and so is one with `disable-model-invocation`, which leaves the skill to the model. It is a WARNING when a project's skill answers in place of its command, when the skill can still be reached as a bare `/name`, or when the command tells the model to call the skill, which leads back to the command. Such a skill is INFO when the command has its description and does the work itself.",
  bad: { ...skill(), 'commands/ship.md': command },
  good: { ...skill(), 'commands/tag.md': command },
  *check({ kind, name: plugin, folder, documents }) {
    const order = kind === 'plugin' ? ['command', 'skill'] : ['skill', 'command'];
    const invocable = order.flatMap((wanted) => documents.filter((document) => document.kind === wanted));
    for (const [name, [winner, ...hidden]] of groupBy(invocable, (document) => document.name)) {
      for (const loser of hidden.filter(({ file }) => file.text !== winner?.file.text)) {
        const wraps = winner?.kind === 'command' && loser.kind === 'skill';
        if (wraps && winner.file.text.includes(`${name}/${SKILL_FILE}`)) continue;
        // The model gets the skill, and the user the command.
        if (wraps && isManual(winner) && !isManual(loser)) continue;
        const isSuperseded = winner?.kind === 'skill' && loser.kind === 'command';
        // A command in a project that only calls the skill loses nothing.
        if (isSuperseded && speaksOfSkill(loser)) continue;
        const answersBare = wraps && loser.fields.get('name').string === name;
        // The command has taken the skill's place.
        const isReplaced =
          answersBare &&
          !speaksOfSkill(winner) &&
          textOf(winner.fields.get('description')) === textOf(loser.fields.get('description'));
        const fate = answersBare ? `is hidden from the model and from /${plugin}:${name}` : 'is never loaded';
        yield {
          at: topOf(loser.file.path),
          message: `${loser.kind} ${quote(name)} ${fate}: ${winner?.file.path} has the same name`,
          help:
            wraps && speaksOfSkill(winner)
              ? `the name leads to the command alone: have the command read \${CLAUDE_PLUGIN_ROOT}/${pathBelow(folder, loser.file.path)}, or remove it`
              : 'rename or remove one of them',
          severity: isReplaced
            ? 'info'
            : answersBare || isSuperseded || (wraps && speaksOfSkill(winner))
              ? 'warning'
              : 'critical',
        };
      }
    }
  },
};
