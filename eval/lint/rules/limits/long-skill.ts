import { AGENT_SKILLS_LIMITS } from '../../../core/host/limits.ts';
import { countCharacters } from '../../../core/text.ts';
import { lineStarts, locate } from '../../../source/location.ts';
import { skill } from '../../examples.ts';
import type { Rule } from '../../rule.ts';
import { overLimit } from './over-limit.ts';

const DEFAULT_LIMIT = 12_000;
const HELP = 'move reference material into files beside it, and link to them';

export const longSkill: Rule = {
  id: 'long-skill',
  severity: 'warning',
  why: 'A whole SKILL.md enters the context when it is invoked, and only its first 5,000 tokens survive compaction. `limits.skill_chars` sets the limit, 12,000 by default. More than the 500 lines that the Agent Skills specification advises is INFO.',
  bad: { ...skill(), 'config.json': { limits: { skill_chars: 50 } } },
  good: skill(),
  *check({ documents }, { config }) {
    const limit = config.limits?.skill_chars ?? DEFAULT_LIMIT;
    for (const { kind, file } of documents) {
      if (kind !== 'skill') continue;
      const count = file.text.length > limit ? countCharacters(file.text) : 0;
      if (count > limit) {
        yield { at: locate(file, 0), message: overLimit('the skill', count, limit), help: HELP };
        continue;
      }
      const lines = lineStarts(file).length - (file.text.endsWith('\n') ? 1 : 0);
      if (lines <= AGENT_SKILLS_LIMITS.lines) continue;
      const message = overLimit('the skill', lines, AGENT_SKILLS_LIMITS.lines, 'lines');
      yield { at: locate(file, 0), message, help: HELP, severity: 'info' };
    }
  },
};
