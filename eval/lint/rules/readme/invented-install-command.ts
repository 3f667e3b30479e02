import { quote } from '../../../core/text.ts';
import { matchesIn, regionOf } from '../../body-text.ts';
import { componentsOf } from '../../component-names.ts';
import { skill } from '../../examples.ts';
import { doubtAbout, withDoubt } from '../../prose-cues.ts';
import type { Rule } from '../../rule.ts';

/** At the start of a line, of a code span or of a prompt, and with an argument. */
const INVENTED =
  /(?<=^[ \t]*|`|[$>] )(?:claude (?:code )?\/?|\/)(?:(?:install|add)[- ](?:skill|plugin)s?|skills?[ :-](?:add|install)|plugins?[:-](?:add|install)|marketplace (?:add|install)|plugins? (?:marketplace install|link|load))(?= \S)/gm;

export const inventedInstallCommand: Rule = {
  id: 'invented-install-command',
  severity: 'warning',
  why: 'The install steps use a command that Claude Code does not have, such as `/install-skill` or `claude skill add`. It is INFO when the text may be about another program.',
  bad: { ...skill(), 'README.md': 'Run `claude skill add acme/demo`.\n' },
  good: { ...skill(), 'README.md': 'Run `claude --plugin-dir demo`.\n' },
  *checkProject({ readmes, installGuides, plugins }) {
    const isOwn = (name: string) => plugins.some((plugin) => componentsOf(plugin).skills.has(name));
    for (const file of [...readmes.map((readme) => readme.file), ...installGuides]) {
      const steps = [...matchesIn(file, 0, INVENTED)].filter(
        (step) => regionOf(step)?.kind !== 'comment' && !isOwn(/^\/([\w-]+)/.exec(step.written)?.[1] ?? ''),
      );
      for (const step of steps) {
        yield withDoubt(doubtAbout(step, ['negated', 'otherHost', 'planned', 'former']), {
          at: step.at(),
          message: `Claude Code has no ${quote(step.written)} command`,
          help: 'write "/plugin marketplace add" and then "/plugin install", or have a skill copied to ~/.claude/skills',
        });
      }
    }
  },
};
