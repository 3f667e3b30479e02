import { AGENT_SKILLS_LIMITS } from '../../../core/host/limits.ts';
import { countCharacters } from '../../../core/text.ts';
import { skill, skillWith } from '../../examples.ts';
import { textOf } from '../../field-values.ts';
import type { Rule } from '../../rule.ts';
import { overLimit } from './over-limit.ts';

const HELP = {
  name: 'choose a shorter name',
  description: 'move the detail into the skill body',
  compatibility: 'move the detail into the skill body',
} as const;

export const longField: Rule = {
  id: 'long-field',
  severity: 'warning',
  why: "The Agent Skills specification limits a skill's name to 64 characters, its description to 1,024 and its compatibility to 500. Claude Code loads longer ones, but other loaders skip the skill.",
  bad: skillWith('name: ship-a-release-by-tagging-it-and-publishing-it-and-announcing-it-too'),
  good: skill(),
  *check({ documents }) {
    for (const { kind, fields } of documents) {
      if (kind !== 'skill') continue;
      for (const key of ['name', 'description', 'compatibility'] as const) {
        const count = countCharacters(textOf(fields.get(key)));
        const limit = AGENT_SKILLS_LIMITS[key];
        if (count > limit) yield { at: fields.get(key).at, ...overLimit(key, count, limit), help: HELP[key] };
      }
    }
  },
};
